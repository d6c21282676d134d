package org.payrequire.analysis.quality.training;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.payrequire.io.ProgressListener;
import org.payrequire.ml.Dataset;
import org.payrequire.ml.Scaler;
import org.payrequire.ml.genetic.EvolutionStrategy;
import org.payrequire.ml.genetic.GenerationErrors;
import org.payrequire.ml.genetic.GeneticSearch;
import org.payrequire.ml.genetic.GeneticSearch.Generation;
import org.payrequire.ml.genetic.MlpFitness;
import org.payrequire.ml.genetic.WeightSearch;
import org.payrequire.ml.neural.Activation;
import org.payrequire.ml.neural.Mlp;
import org.payrequire.quality.GraderModel;
import org.payrequire.quality.InputTransform;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Seed;

/**
 * Trains a grader model. The same settings and samples always give the same model.
 *
 * @param hidden the number of hidden units
 * @param search an {@link EvolutionStrategy} for the evolution method, else a {@link GeneticSearch}
 * @param steps the number of gradient steps of the hybrid method; 0 for the other methods
 */
public record GraderTrainer(
    TrainingMethod method,
    int hidden,
    InputScaling scaling,
    WeightSearch search,
    int steps,
    long seed) {

  /** Returns the default number of gradient steps, which grows with the sample count. */
  public static int getDefaultSteps(int sampleCount) {
    return Math.max(1500, Math.min(30_000, 3 * sampleCount / 2));
  }

  /** Returns the number of progress units that {@link #train} reports. */
  public long countWorkUnits() {
    return search.generations() + (long) steps;
  }

  public GraderModel train(RatedSamples samples, ProgressListener progress) {
    return train(samples, progress, generation -> {});
  }

  public GraderModel train(
      RatedSamples samples, ProgressListener progress, Consumer<GenerationErrors> listener) {
    Consumer<Generation> onGeneration =
        generation -> {
          listener.accept(generation.toErrors());
          progress.advance(1);
        };
    boolean isMonotone = method != TrainingMethod.GA;
    List<InputTransform> transforms =
        scaling.fitTransforms(
            samples, isMonotone, isMonotone ? Scaler::fitStandard : Scaler::fitMinMax);
    Dataset data = samples.data().mapRows(row -> InputTransform.applyAll(transforms, row));
    int classCount = samples.scale().countClasses();
    Mlp network;
    if (search instanceof EvolutionStrategy strategy) {
      var trainer = new EvolutionTrainer(samples.inputs(), hidden, classCount, strategy);
      network = trainer.fit(data, new Seed(seed), listener, progress);
    } else if (method == TrainingMethod.HYBRID) {
      var head = new MonotoneOrdinalHead(samples.inputs(), hidden, classCount);
      var trainer = new HybridTrainer(head, requireGeneticSearch(), steps, new Seed(seed));
      network = trainer.fit(data, onGeneration, progress);
    } else {
      network = trainGenetic(data, classCount, onGeneration);
    }
    return new GraderModel(samples.inputs(), samples.scale(), transforms, network);
  }

  GeneticSearch requireGeneticSearch() {
    if (search instanceof GeneticSearch genetic) {
      return genetic;
    }
    throw new IllegalStateException("method " + method + " has no GeneticSearch: " + search);
  }

  /** Formats the main settings as command-line options. */
  public String describe() {
    return Stream.of(Hyperparameter.values())
        .filter(parameter -> parameter.appliesTo(method))
        .map(parameter -> " --" + parameter + " " + parameter.formatValue(this))
        .collect(Collectors.joining("", "--method " + method, ""));
  }

  public GraderTrainer withSeed(Seed newSeed) {
    return new GraderTrainer(method, hidden, scaling, search, steps, newSeed.value());
  }

  private Mlp trainGenetic(Dataset data, int classCount, Consumer<Generation> listener) {
    double[][] oneHotTargets = new double[data.size()][classCount];
    for (int row = 0; row < data.size(); row++) {
      oneHotTargets[row][(int) data.targets()[row]] = 1;
    }
    int[] sizes = {data.countInputs(), hidden, classCount};
    Supplier<GeneticSearch.Fitness> fitness =
        () -> new MlpFitness(data.rows(), oneHotTargets, hidden);
    float[] best =
        requireGeneticSearch()
            .run(Mlp.countWeights(sizes), fitness, new Seed(seed), listener)
            .best();
    return new Mlp(sizes, Activation.RELU, Vectors.generate(best.length, i -> best[i]));
  }
}
