package org.payrequire.cli.ml;

import static java.util.Objects.requireNonNullElse;
import static org.payrequire.cli.common.AbstractCommand.checkRange;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.payrequire.analysis.quality.training.GraderTrainer;
import org.payrequire.analysis.quality.training.InputScaling;
import org.payrequire.analysis.quality.training.RatedSamples;
import org.payrequire.analysis.quality.training.TrainingMethod;
import org.payrequire.io.InputException;
import org.payrequire.ml.genetic.Crossover;
import org.payrequire.ml.genetic.EvolutionStrategy;
import org.payrequire.ml.genetic.GeneticSearch;
import org.payrequire.ml.genetic.ParentSelection;
import org.payrequire.ml.genetic.VariationParameters;
import org.payrequire.ml.genetic.WeightSearch;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The hyperparameters of the quality classifier and of its genetic search. */
final class TrainingOptions {
  private static final String DEFAULT_SUFFIX = " (default: ${DEFAULT-VALUE}).";
  private static final String CHOICES = "${COMPLETION-CANDIDATES}" + DEFAULT_SUFFIX;
  private static final List<String> NON_EVOLUTION_OPTIONS =
      List.of(
          "--crossover",
          "--crossover-rate",
          "--mutation-points",
          "--mutation-rate",
          "--selection",
          "--tournament",
          "--elite",
          "--steps");

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--method",
      description =
          "hybrid, the default, refines a short search by gradient steps and is monotone; evolution takes no gradient step and is monotone; ga is the paper's search with nothing added.")
  private @Nullable TrainingMethod method;

  @Option(names = "--hidden", paramLabel = "N", description = "Hidden units" + DEFAULT_SUFFIX)
  private int hidden = 30;

  @Option(
      names = "--population",
      paramLabel = "N",
      description = "Individuals (default: 50; 64 for evolution; 300 for ga).")
  private @Nullable Integer population;

  @Option(
      names = "--epochs",
      paramLabel = "N",
      description =
          "Generations (default: 100; 600 to 4800 for evolution, by the number of samples; 2000 for ga).")
  private @Nullable Integer epochs;

  @Option(names = "--crossover", description = CHOICES)
  private Crossover crossover = Crossover.UNIFORM;

  @Option(
      names = "--crossover-rate",
      paramLabel = "P",
      description = "Crossover probability of a pair" + DEFAULT_SUFFIX)
  private double crossoverRate = 0.8;

  @Option(
      names = "--mutation-points",
      paramLabel = "N",
      description = "Weights changed by a mutation" + DEFAULT_SUFFIX)
  private int mutationPoints = 2;

  @Option(
      names = "--mutation-rate",
      paramLabel = "P",
      description = "Mutation probability of a child" + DEFAULT_SUFFIX)
  private double mutationRate = 0.5;

  @Option(names = "--selection", description = CHOICES)
  private ParentSelection selection = ParentSelection.TOURNAMENT;

  @Option(
      names = "--tournament",
      paramLabel = "N",
      description = "Tournament size" + DEFAULT_SUFFIX)
  private int tournament = 3;

  @Option(names = "--elite", paramLabel = "N", description = "Elite count" + DEFAULT_SUFFIX)
  private int elite = 1;

  @Option(
      names = "--scaling",
      description =
          "log, the default, takes the inputs' logarithms first; linear does not, as in the paper.")
  private InputScaling scaling = InputScaling.LOG;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description =
          "Gradient steps of hybrid (default: 1,500 to 30,000, by the number of samples).")
  private @Nullable Integer steps;

  @Option(names = "--seed", paramLabel = "N", description = "The seed" + DEFAULT_SUFFIX)
  private long seed = 1;

  GraderTrainer createTrainer(TrainingMethod defaultMethod, RatedSamples samples) {
    TrainingMethod selectedMethod = requireNonNullElse(method, defaultMethod);
    int populationSize = requireNonNullElse(population, selectedMethod.getDefaultPopulationSize());
    int generationCount =
        requireNonNullElse(epochs, selectedMethod.getDefaultGenerations(samples.size()));
    int gradientStepCount =
        requireNonNullElse(steps, GraderTrainer.getDefaultSteps(samples.size()));
    checkRange("--hidden", hidden, 1, 1000);
    checkRange("--population", populationSize, 2, 100_000);
    checkRange("--population times --hidden", (double) populationSize * hidden, 2, 2_000_000);
    checkRange("--epochs", generationCount, 1, 1_000_000);
    checkRange("--steps", gradientStepCount, 1, 100_000_000);
    WeightSearch search =
        selectedMethod == TrainingMethod.EVOLUTION
            ? createEvolutionStrategy(samples, populationSize, generationCount)
            : createGeneticSearch(populationSize, generationCount);
    return new GraderTrainer(
        selectedMethod,
        hidden,
        scaling,
        search,
        selectedMethod == TrainingMethod.HYBRID ? gradientStepCount : 0,
        seed);
  }

  private EvolutionStrategy createEvolutionStrategy(
      RatedSamples samples, int populationSize, int generationCount) {
    for (String option : NON_EVOLUTION_OPTIONS) {
      if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new InputException(
            option + " does not apply to --method evolution; remove it, or use --method hybrid");
      }
    }
    // Each class boundary has its own units, and one genome for their weights and a threshold.
    int boundaryCount = samples.scale().countClasses() - 1;
    int maxUnitCount = (EvolutionStrategy.MAX_GENES - 1) / (samples.inputs().size() + 1);
    checkRange(
        "--hidden, for --method evolution on these samples,",
        hidden,
        boundaryCount,
        maxUnitCount * boundaryCount);
    return new EvolutionStrategy(populationSize, generationCount);
  }

  private GeneticSearch createGeneticSearch(int populationSize, int generationCount) {
    checkRange("--crossover-rate", crossoverRate, 0, 1);
    checkRange("--mutation-points", mutationPoints, 0, 1000);
    checkRange("--mutation-rate", mutationRate, 0, 1);
    checkRange("--tournament", tournament, 2, 1000);
    checkRange("--elite", elite, 0, populationSize - 1);
    var variation = new VariationParameters(crossover, crossoverRate, mutationPoints, mutationRate);
    return new GeneticSearch(
        populationSize, generationCount, selection, tournament, elite, variation);
  }
}
