package org.payrequire.analysis.quality.training;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.payrequire.io.ProgressListener;
import org.payrequire.ml.Dataset;
import org.payrequire.ml.genetic.EvolutionStrategy;
import org.payrequire.ml.genetic.EvolutionStrategy.Problem;
import org.payrequire.ml.genetic.GenerationErrors;
import org.payrequire.ml.neural.Activation;
import org.payrequire.ml.neural.Mlp;
import org.payrequire.quality.InputColumn;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Seed;

/**
 * The evolution method, in which every weight comes from variation and selection. The hidden units
 * are divided among the class boundaries, and each boundary evolves in its own population, because
 * several short genomes adapt much faster than one long one.
 *
 * <p>The generations are divided into rounds. Each later round restarts from the best genome so
 * far, with its least useful unit replaced by a duplicate of another.
 *
 * @param hiddenCount at least one unit for each boundary
 */
record EvolutionTrainer(
    List<InputColumn> inputs, int hiddenCount, int classCount, EvolutionStrategy strategy) {
  private static final int ROUND_GENERATIONS = 600;
  private static final double INITIAL_STEP_SIZE = 0.3;
  private static final double RESTART_STEP_SHARE = 0.1;

  /** Randomises which unit is replaced, so that a round after a failed one differs from it. */
  private static final double DELETION_NOISE = 0.3;

  private record EvolvedBoundary(float[] weights, List<GenerationErrors> history) {}

  /**
   * Returns a network with one output per class. It advances {@code progress} once per generation,
   * and finally reports each generation's errors, summed over the boundaries.
   */
  Mlp fit(
      Dataset samples, Seed seed, Consumer<GenerationErrors> listener, ProgressListener progress) {
    List<EvolvedBoundary> boundaries =
        IntStream.range(0, classCount - 1)
            .parallel()
            .mapToObj(index -> evolveBoundary(samples, index, seed.numbered(index), progress))
            .toList();
    for (int generation = 0; generation < strategy.generations(); generation++) {
      double bestError = 0;
      double meanError = 0;
      for (EvolvedBoundary boundary : boundaries) {
        bestError += boundary.history.get(generation).bestError();
        meanError += boundary.history.get(generation).meanError();
      }
      listener.accept(new GenerationErrors(generation + 1, bestError, meanError));
    }
    return assembleNetwork(boundaries);
  }

  /** Returns the index of the first hidden unit of {@code boundary}. */
  private int getFirstUnit(int boundary) {
    return boundary * hiddenCount / (classCount - 1);
  }

  private EvolvedBoundary evolveBoundary(
      Dataset samples, int boundary, Seed seed, ProgressListener progress) {
    var genome = new BoundaryGenome(inputs, getFirstUnit(boundary + 1) - getFirstUnit(boundary));
    SplittableRandom random = seed.random();
    var fitness = new BoundaryFitness(genome, samples, boundary, random);
    List<GenerationErrors> history = new ArrayList<>();
    Consumer<GenerationErrors> listener =
        errors -> {
          // The boundaries take turns, so that together they report each generation once.
          progress.advance(history.size() % (classCount - 1) == boundary ? 1 : 0);
          history.add(errors);
        };
    float[] best = genome.createRandomGenes(random);
    double bestError = Double.POSITIVE_INFINITY;
    int roundCount = Math.max(1, strategy.generations() / ROUND_GENERATIONS);
    for (int round = 0; round < roundCount; round++) {
      Problem problem =
          round == 0
              ? new Problem(best, INITIAL_STEP_SIZE, fitness::drawBatch)
              : createRestart(genome, fitness, best, random);
      int generations = (strategy.generations() - history.size()) / (roundCount - round);
      float[] genes =
          new EvolutionStrategy(strategy.populationSize(), generations)
              .run(problem, seed.numbered(round), listener);
      double error = fitness.computeFullError(genes);
      if (error < bestError) {
        best = genes;
        bestError = error;
      }
    }
    return new EvolvedBoundary(genome.decodeWeights(best), history);
  }

  /** Replaces a unit, and halves the genes, which softens the boundary without moving it. */
  private static Problem createRestart(
      BoundaryGenome genome, BoundaryFitness fitness, float[] best, SplittableRandom random) {
    double[] errorsWithoutUnit =
        Vectors.generate(
            genome.unitCount(),
            unit ->
                fitness.computeFullError(genome.deleteUnit(best, unit))
                    * (1 + DELETION_NOISE * random.nextDouble()));
    int replacedUnit = Vectors.argsort(errorsWithoutUnit)[0];
    float[] genes = genome.duplicateUnit(best, random.nextInt(genome.unitCount()), replacedUnit);
    for (int i = 0; i < genes.length; i++) {
      genes[i] /= 2;
    }
    double geneMagnitude = BoundaryGenome.computeNorm(genes) / Math.sqrt(genes.length);
    double stepSize = Math.max(INITIAL_STEP_SIZE, RESTART_STEP_SHARE * geneMagnitude);
    return new Problem(genes, stepSize, fitness::drawBatch);
  }

  private Mlp assembleNetwork(List<EvolvedBoundary> boundaries) {
    int[] sizes = {inputs.size(), hiddenCount, classCount - 1};
    double[] weights = new double[Mlp.countWeights(sizes)];
    Mlp network = new Mlp(sizes, Activation.RELU, weights);
    for (int boundary = 0; boundary < boundaries.size(); boundary++) {
      float[] evolved = boundaries.get(boundary).weights;
      int firstUnit = getFirstUnit(boundary);
      int unitCount = getFirstUnit(boundary + 1) - firstUnit;
      int hiddenWeightCount = unitCount * (inputs.size() + 1);
      for (int i = 0; i < hiddenWeightCount; i++) {
        weights[network.getWeightIndex(1, firstUnit, 0) + i] = evolved[i];
      }
      for (int unit = 0; unit < unitCount; unit++) {
        weights[network.getWeightIndex(2, boundary, firstUnit + unit)] =
            evolved[hiddenWeightCount + unit];
      }
      weights[network.getWeightIndex(2, boundary, hiddenCount)] = evolved[evolved.length - 1];
    }
    return new MonotoneOrdinalHead(inputs, hiddenCount, classCount).toClassifier(network);
  }
}
