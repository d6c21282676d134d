package org.payrequire.analysis.quality.training;

import java.util.List;
import java.util.function.ToIntFunction;
import org.payrequire.io.EnumNames;
import org.payrequire.ml.genetic.Crossover;
import org.payrequire.ml.genetic.GeneticSearch;
import org.payrequire.ml.genetic.ParentSelection;
import org.payrequire.ml.genetic.VariationParameters;

/** A training setting that a grid search varies. An enum setting is represented by its ordinal. */
public enum Hyperparameter {
  HIDDEN,
  POPULATION,
  EPOCHS,
  CROSSOVER,
  MUTATION_POINTS,
  SELECTION,
  ELITE;

  /** Returns the values to try. Section 4 of the paper lists those of the first five settings. */
  private List<Integer> listValues() {
    return switch (this) {
      case HIDDEN -> List.of(5, 10, 15, 20, 25, 30, 40, 50);
      case POPULATION, EPOCHS -> List.of(100, 200, 300, 400, 500, 1000, 2000, 3000);
      case CROSSOVER, SELECTION -> List.of(0, 1, 2);
      case MUTATION_POINTS -> List.of(1, 2, 3);
      case ELITE -> List.of(0, 1);
    };
  }

  public boolean isVariedInPaper() {
    return this != SELECTION && this != ELITE;
  }

  boolean appliesTo(TrainingMethod method) {
    return method != TrainingMethod.EVOLUTION
        || this == HIDDEN
        || this == POPULATION
        || this == EPOCHS;
  }

  private int getValue(GraderTrainer training) {
    return switch (this) {
      case HIDDEN -> training.hidden();
      case POPULATION -> training.search().populationSize();
      case EPOCHS -> training.search().generations();
      case CROSSOVER -> training.requireGeneticSearch().variation().crossover().ordinal();
      case MUTATION_POINTS -> training.requireGeneticSearch().variation().mutationPoints();
      case SELECTION -> training.requireGeneticSearch().selection().ordinal();
      case ELITE -> training.requireGeneticSearch().eliteCount();
    };
  }

  /** Formats this setting's value in {@code training} as it is written on the command line. */
  public String formatValue(GraderTrainer training) {
    return switch (this) {
      case CROSSOVER -> training.requireGeneticSearch().variation().crossover().toString();
      case SELECTION -> training.requireGeneticSearch().selection().toString();
      default -> Integer.toString(getValue(training));
    };
  }

  /** Returns {@code base} with this setting changed to each of its values in turn. */
  public List<GraderTrainer> listVariants(GraderTrainer base) {
    return listValues().stream().map(value -> applyValue(base, value)).toList();
  }

  private GraderTrainer applyValue(GraderTrainer base, int newValue) {
    ToIntFunction<Hyperparameter> value =
        parameter -> parameter == this ? newValue : parameter.getValue(base);
    VariationParameters previous = base.requireGeneticSearch().variation();
    Crossover crossover = Crossover.values()[value.applyAsInt(CROSSOVER)];
    int points = value.applyAsInt(MUTATION_POINTS);
    var variation =
        new VariationParameters(
            crossover, previous.crossoverRate(), points, previous.mutationRate());
    int population = value.applyAsInt(POPULATION);
    int epochs = value.applyAsInt(EPOCHS);
    int eliteCount = Math.min(population - 1, value.applyAsInt(ELITE));
    ParentSelection selection = ParentSelection.values()[value.applyAsInt(SELECTION)];
    int tournamentSize = base.requireGeneticSearch().tournamentSize();
    var search =
        new GeneticSearch(population, epochs, selection, tournamentSize, eliteCount, variation);
    return new GraderTrainer(
        base.method(), value.applyAsInt(HIDDEN), base.scaling(), search, base.steps(), base.seed());
  }

  /** Returns the name of the command-line option, without the dashes. */
  @Override
  public String toString() {
    return EnumNames.format(this);
  }
}
