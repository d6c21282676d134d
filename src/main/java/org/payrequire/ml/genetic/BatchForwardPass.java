package org.payrequire.ml.genetic;

import java.util.Arrays;

/**
 * The forward pass of a network with one hidden layer of ReLU units, over a batch of rows. The
 * weight layout is that of {@code Mlp}. It is not thread-safe.
 *
 * <p>A search spends nearly all its time here. Every inner loop runs over the rows in single
 * precision, and is short enough for the JIT compiler to vectorise, which does not change the
 * rounding.
 */
public final class BatchForwardPass {
  private static final int FUSED_INPUTS = 4;
  private static final int GROUP_SIZE = 5;

  private final int inputCount;
  private final int hiddenCount;

  // Both matrices end with zero columns that fill the last group.
  private final float[][] columns;
  private final float[][] activations;
  private final float[] zeros;
  private final float[] sums;

  public BatchForwardPass(int inputCount, int hiddenCount, int batchSize) {
    this.inputCount = inputCount;
    this.hiddenCount = hiddenCount;
    columns = new float[inputCount + GROUP_SIZE][batchSize];
    activations = new float[hiddenCount + GROUP_SIZE][batchSize];
    zeros = new float[batchSize];
    sums = new float[batchSize];
  }

  /** Stores {@code row} at {@code index} of the batch. */
  public void setRow(int index, double[] row) {
    for (int column = 0; column < inputCount; column++) {
      columns[column][index] = (float) row[column];
    }
  }

  /** Computes the hidden layer's activations, which {@link #computeOutput} reads. */
  public void computeHiddenLayer(float[] weights) {
    for (int unit = 0; unit < hiddenCount; unit++) {
      int offset = unit * (inputCount + 1);
      float[] partialSums =
          inputCount > FUSED_INPUTS
              ? computeWeightedSums(columns, FUSED_INPUTS, inputCount, weights, offset, 0)
              : zeros;
      applyRelu(activations[unit], partialSums, weights, offset);
    }
  }

  /** Returns one output unit's value for each row, in an array that the next call overwrites. */
  public float[] computeOutput(float[] weights, int output) {
    int offset = hiddenCount * (inputCount + 1) + output * (hiddenCount + 1);
    float bias = weights[offset + hiddenCount];
    return computeWeightedSums(activations, 0, hiddenCount, weights, offset, bias);
  }

  private float[] computeWeightedSums(
      float[][] values, int from, int to, float[] weights, int offset, float bias) {
    Arrays.fill(sums, bias);
    for (int first = from; first < to; first += GROUP_SIZE) {
      addGroup(sums, values, first, weights, offset + first);
    }
    return sums;
  }

  private static void addGroup(
      float[] sums, float[][] values, int first, float[] weights, int offset) {
    float[] a = values[first];
    float[] b = values[first + 1];
    float[] c = values[first + 2];
    float[] d = values[first + 3];
    float[] e = values[first + 4];
    float wa = weights[offset];
    float wb = getWeight(weights, offset + 1);
    float wc = getWeight(weights, offset + 2);
    float wd = getWeight(weights, offset + 3);
    float we = getWeight(weights, offset + 4);
    for (int row = 0; row < sums.length; row++) {
      sums[row] += wa * a[row] + wb * b[row] + wc * c[row] + wd * d[row] + we * e[row];
    }
  }

  /** Adds the first four inputs and the bias to {@code partialSums}, and applies the ReLU. */
  private void applyRelu(float[] unit, float[] partialSums, float[] weights, int offset) {
    float[] a = columns[0];
    float[] b = columns[1];
    float[] c = columns[2];
    float[] d = columns[3];
    float wa = weights[offset];
    float wb = getWeight(weights, offset + 1);
    float wc = getWeight(weights, offset + 2);
    float wd = getWeight(weights, offset + 3);
    float bias = weights[offset + inputCount];
    for (int row = 0; row < unit.length; row++) {
      float sum = partialSums[row] + bias + wa * a[row] + wb * b[row] + wc * c[row] + wd * d[row];
      unit[row] = (sum + Math.abs(sum)) * 0.5f;
    }
  }

  /** Clamps {@code offset} to the array. The weight of a padding column has no effect. */
  private static float getWeight(float[] weights, int offset) {
    return weights[Math.min(offset, weights.length - 1)];
  }
}
