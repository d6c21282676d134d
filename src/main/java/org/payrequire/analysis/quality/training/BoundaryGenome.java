package org.payrequire.analysis.quality.training;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.payrequire.quality.InputColumn;
import org.payrequire.quality.Measure;

/**
 * The encoding of one class boundary. Its logit is a threshold minus the sum of some ReLU units,
 * and is positive where the class is above the boundary. Each unit is one face of that convex
 * region.
 *
 * <p>The genes are each unit's weights and bias, and then the threshold. The gene of a measure's
 * weight gives only its magnitude, so in every genome a worse measure never raises the logit.
 */
record BoundaryGenome(List<InputColumn> inputs, int unitCount) {
  private static final float INITIAL_THRESHOLD = 2;

  private int countGenes() {
    return unitCount * countUnitGenes() + 1;
  }

  private int countUnitGenes() {
    return inputs.size() + 1;
  }

  float[] createRandomGenes(SplittableRandom random) {
    float[] genes = new float[countGenes()];
    for (int i = 0; i < genes.length; i++) {
      genes[i] = random.nextFloat() - 0.5f;
    }
    genes[genes.length - 1] = INITIAL_THRESHOLD;
    return genes;
  }

  /** Returns the weights of a network with one output, in the layout of {@code Mlp}. */
  float[] decodeWeights(float[] genes) {
    int hiddenWeightCount = genes.length - 1;
    float[] weights = Arrays.copyOf(genes, genes.length + unitCount);
    for (int input = 0; input < inputs.size(); input++) {
      Measure measure = inputs.get(input).measure();
      for (int i = input; measure != null && i < hiddenWeightCount; i += countUnitGenes()) {
        weights[i] = measure.isHigherBetter() ? -Math.abs(genes[i]) : Math.abs(genes[i]);
      }
    }
    Arrays.fill(weights, hiddenWeightCount, hiddenWeightCount + unitCount, -1);
    weights[weights.length - 1] = genes[hiddenWeightCount];
    return weights;
  }

  /** Returns a copy of {@code genes} in which {@code unit} is always 0. */
  float[] deleteUnit(float[] genes, int unit) {
    float[] copy = genes.clone();
    Arrays.fill(copy, unit * countUnitGenes(), (unit + 1) * countUnitGenes(), 0);
    return copy;
  }

  /** Returns a copy of {@code genes} in which two units are each half of {@code sourceUnit}. */
  float[] duplicateUnit(float[] genes, int sourceUnit, int targetUnit) {
    float[] copy = genes.clone();
    for (int i = 0; i < countUnitGenes(); i++) {
      float half = genes[sourceUnit * countUnitGenes() + i] / 2;
      copy[sourceUnit * countUnitGenes() + i] = half;
      copy[targetUnit * countUnitGenes() + i] = half;
    }
    return copy;
  }

  /** Returns the Euclidean norm of {@code genes}, which measures the logit's steepness. */
  static double computeNorm(float[] genes) {
    double sum = 0;
    for (float gene : genes) {
      sum += gene * gene;
    }
    return Math.sqrt(sum);
  }
}
