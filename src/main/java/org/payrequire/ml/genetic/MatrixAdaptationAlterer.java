package org.payrequire.ml.genetic;

import io.jenetics.Alterer;
import io.jenetics.AltererResult;
import io.jenetics.Genotype;
import io.jenetics.Phenotype;
import io.jenetics.util.ISeq;
import io.jenetics.util.MSeq;
import io.jenetics.util.Seq;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.payrequire.statistics.Vectors;

/**
 * Recombination and self-adaptive mutation for one search: the matrix adaptation evolution strategy
 * (MA-ES) of Beyer and Sendhoff, with mirrored sampling and an active update.
 *
 * <p>The better half of a generation recombine into a centre, weighted by rank. A child is {@code
 * centre + stepSize * M * z} for a random vector z, and its sibling uses -z. A child's second
 * chromosome holds its z. The matrix M widens along the mutations of the better half and narrows
 * along those of the worse half. The step size grows while successive generations move in one
 * direction. A generation costs O(population size × genes²).
 */
final class MatrixAdaptationAlterer implements Alterer<WeightGene, Double> {
  // Relative to the published constants, M adapts faster and the step size more slowly, because
  // mini-batch noise makes the step size drift.
  private static final double MATRIX_RATE_FACTOR = 3;
  private static final double STEP_SIZE_DAMPING = 3;
  private static final double MAX_MATRIX_RATE = 0.05;
  private static final double MIN_STEP_SIZE = 1e-9;

  private final int populationSize;
  private final SplittableRandom random;
  private final double[] rankWeights;
  private final double effectiveParentCount;
  private final double[][] matrixColumns;
  private final double[] evolutionPath;
  private final float[] centre;
  private double stepSize;

  MatrixAdaptationAlterer(
      float[] centre, double stepSize, int populationSize, SplittableRandom random) {
    this.centre = centre.clone();
    this.stepSize = stepSize;
    this.populationSize = populationSize;
    this.random = random;
    int parentCount = populationSize / 2;
    double[] logRanks =
        Vectors.generate(parentCount, rank -> StrictMath.log((parentCount + 0.5) / (rank + 1)));
    double total = Arrays.stream(logRanks).sum();
    rankWeights = Vectors.map(logRanks, weight -> weight / total);
    effectiveParentCount = 1 / Vectors.dot(rankWeights, rankWeights);
    evolutionPath = new double[centre.length];
    matrixColumns = new double[centre.length][centre.length];
    for (int i = 0; i < centre.length; i++) {
      matrixColumns[i][i] = 1;
    }
  }

  /** Returns the recombined parents, in an array that the next generation overwrites. */
  float[] getCentre() {
    return centre;
  }

  /** Breeds a generation from {@code ranked}, the previous one ordered from best to worst. */
  @Override
  public AltererResult<WeightGene, Double> alter(
      Seq<Phenotype<WeightGene, Double>> ranked, long generation) {
    double[] meanStep = new double[centre.length];
    double[] meanNoise = new double[centre.length];
    double rate = computeMatrixRate(effectiveParentCount - 2 + 1 / effectiveParentCount);
    for (int rank = 0; rank < rankWeights.length; rank++) {
      Phenotype<WeightGene, Double> better = ranked.get(rank);
      Phenotype<WeightGene, Double> worse = ranked.get(populationSize - 1 - rank);
      double[] step = computeStep(better);
      double[] noise = getNoise(better);
      Vectors.addScaled(meanStep, rankWeights[rank], step);
      Vectors.addScaled(meanNoise, rankWeights[rank], noise);
      addToMatrix(rate * rankWeights[rank], step, noise);
      addToMatrix(-rate * rankWeights[rank], computeStep(worse), getNoise(worse));
    }
    for (int i = 0; i < centre.length; i++) {
      centre[i] += (float) (stepSize * meanStep[i]);
    }
    adaptToEvolutionPath(meanNoise);
    return new AltererResult<>(createMutants(generation), populationSize);
  }

  /** Returns a generation of mirrored mutations of the centre. */
  ISeq<Phenotype<WeightGene, Double>> createMutants(long generation) {
    MSeq<Phenotype<WeightGene, Double>> mutants = MSeq.ofLength(populationSize);
    for (int first = 0; first < populationSize; first += 2) {
      // Uniform noise of unit variance needs no transcendental function, unlike Gaussian noise.
      double[] noise =
          Vectors.generate(centre.length, i -> random.nextDouble(-1, 1) * Math.sqrt(3));
      double[] step = multiplyByMatrix(noise);
      mutants.set(first, Phenotype.of(createMutant(1, step, noise), generation));
      if (first + 1 < populationSize) {
        mutants.set(first + 1, Phenotype.of(createMutant(-1, step, noise), generation));
      }
    }
    return mutants.toISeq();
  }

  private Genotype<WeightGene> createMutant(int sign, double[] step, double[] noise) {
    float[] genes = new float[centre.length];
    float[] signedNoise = new float[centre.length];
    for (int i = 0; i < genes.length; i++) {
      genes[i] = centre[i] + (float) (sign * stepSize * step[i]);
      signedNoise[i] = (float) (sign * noise[i]);
    }
    return Genotype.of(
        new WeightGene(genes).toChromosome(), new WeightGene(signedNoise).toChromosome());
  }

  /** Returns M × z of {@code mutant}. */
  private double[] computeStep(Phenotype<WeightGene, Double> mutant) {
    float[] genes = WeightGene.getWeights(mutant);
    return Vectors.generate(genes.length, i -> (genes[i] - centre[i]) / stepSize);
  }

  private static double[] getNoise(Phenotype<WeightGene, Double> mutant) {
    float[] noise = mutant.genotype().get(1).gene().allele();
    return Vectors.generate(noise.length, i -> noise[i]);
  }

  /** Accumulates the selected noise, and adapts M and the step size to the accumulated path. */
  private void adaptToEvolutionPath(double[] meanNoise) {
    double pathRate = (effectiveParentCount + 2) / (centre.length + effectiveParentCount + 5);
    double gain = Math.sqrt(effectiveParentCount * pathRate * (2 - pathRate));
    Arrays.setAll(evolutionPath, i -> (1 - pathRate) * evolutionPath[i] + gain * meanNoise[i]);
    double rate = computeMatrixRate(1);
    double[] pathStep = multiplyByMatrix(evolutionPath);
    for (double[] column : matrixColumns) {
      Vectors.addScaled(column, -rate, column);
    }
    addToMatrix(rate, pathStep, evolutionPath);
    double excessLength = Vectors.dot(evolutionPath, evolutionPath) / centre.length - 1;
    double factor = StrictMath.exp(pathRate / 2 * excessLength / STEP_SIZE_DAMPING);
    stepSize = Math.max(MIN_STEP_SIZE, stepSize * factor);
  }

  /** Returns the learning rate of M for an update that averages {@code sampleCount} vectors. */
  private double computeMatrixRate(double sampleCount) {
    double entryCount = (centre.length + 2.0) * (centre.length + 2);
    double rate = MATRIX_RATE_FACTOR * sampleCount / (entryCount + effectiveParentCount);
    return Math.min(MAX_MATRIX_RATE, rate);
  }

  private double[] multiplyByMatrix(double[] vector) {
    double[] product = new double[vector.length];
    for (int i = 0; i < vector.length; i++) {
      Vectors.addScaled(product, vector[i], matrixColumns[i]);
    }
    return product;
  }

  /** Adds {@code factor} times the outer product of {@code step} and {@code noise} to M. */
  private void addToMatrix(double factor, double[] step, double[] noise) {
    for (int i = 0; i < noise.length; i++) {
      Vectors.addScaled(matrixColumns[i], factor * noise[i], step);
    }
  }
}
