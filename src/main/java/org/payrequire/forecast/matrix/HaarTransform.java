package org.payrequire.forecast.matrix;

import org.payrequire.forecast.History;
import org.payrequire.forecast.SeriesWindows;
import org.payrequire.statistics.Vectors;

/** One level of the Haar wavelet transform: a low-pass and a high-pass coefficient per row pair. */
record HaarTransform(double[] low, double[] high) {
  private static final double ROOT_2 = Math.sqrt(2);

  /** Transforms the latest {@code pairs} row pairs, oldest first, ending at the latest row. */
  static HaarTransform of(History history, int pairs) {
    double[] values = SeriesWindows.getLatestValuesInOrder(history, 2 * pairs);
    return new HaarTransform(
        Vectors.generate(pairs, i -> computeLowPass(values[2 * i], values[2 * i + 1])),
        Vectors.generate(pairs, i -> (values[2 * i] - values[2 * i + 1]) / ROOT_2));
  }

  static double computeLowPass(double first, double second) {
    return (first + second) / ROOT_2;
  }

  /** Returns the first or the second value of the pair with these coefficients. */
  static double invert(double low, double high, boolean isFirstOfPair) {
    return (isFirstOfPair ? low + high : low - high) / ROOT_2;
  }
}
