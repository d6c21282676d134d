package org.payrequire.ml.genetic;

import java.util.Arrays;

/**
 * The fitness of a network with one hidden layer of ReLU units: half the squared error per row of
 * its outputs, mapped to 0..1 by the softsign function. The weight layout is that of {@code Mlp}.
 */
public final class MlpFitness implements GeneticSearch.Fitness {
  private final BatchForwardPass batch;
  private final float[][] targets;
  private final float[] errors;

  /** Creates the fitness on {@code rows}. Each row has a row of targets between 0 and 1. */
  public MlpFitness(double[][] rows, double[][] targets, int hiddenCount) {
    batch = new BatchForwardPass(rows[0].length, hiddenCount, rows.length);
    this.targets = new float[targets[0].length][rows.length];
    for (int row = 0; row < rows.length; row++) {
      batch.setRow(row, rows[row]);
      for (int output = 0; output < this.targets.length; output++) {
        this.targets[output][row] = (float) targets[row][output];
      }
    }
    errors = new float[rows.length];
  }

  @Override
  public double computeError(float[] weights) {
    batch.computeHiddenLayer(weights);
    Arrays.fill(errors, 0);
    for (int output = 0; output < targets.length; output++) {
      addErrors(batch.computeOutput(weights, output), targets[output], errors);
    }
    double total = 0;
    for (float error : errors) {
      total += error;
    }
    return total / 2 / errors.length;
  }

  private static void addErrors(float[] outputs, float[] targets, float[] errors) {
    for (int row = 0; row < errors.length; row++) {
      float error = 0.5f + 0.5f * outputs[row] / (1 + Math.abs(outputs[row])) - targets[row];
      errors[row] += error * error;
    }
  }
}
