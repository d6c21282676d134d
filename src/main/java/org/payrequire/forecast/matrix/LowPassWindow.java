package org.payrequire.forecast.matrix;

import java.util.Arrays;
import org.payrequire.forecast.History;
import org.payrequire.forecast.SeriesWindows;
import org.payrequire.ml.Scaler;

/**
 * A flow's latest low-pass coefficients, as the origin and unit in which a network forecasts the
 * next. A network with a logistic output cannot leave the range of its targets, and a flow often
 * leaves its training range, so the network forecasts a change and not a level.
 *
 * @param scaler its offset is the coefficient of a pair in which the latest value persists, and its
 *     span is the mean distance of the coefficients from that offset
 */
record LowPassWindow(double[] coefficients, Scaler scaler) {
  static final int PAIRS = 8;

  static LowPassWindow of(History history) {
    double[] coefficients = HaarTransform.of(history, PAIRS).low();
    double latest = SeriesWindows.getLatestValues(history, 1)[0];
    double reference = HaarTransform.computeLowPass(latest, latest);
    double distance = Arrays.stream(coefficients).map(low -> Math.abs(low - reference)).sum();
    return new LowPassWindow(coefficients, new Scaler(reference, distance / PAIRS));
  }

  double[] listInputs() {
    return scaler.scale(coefficients);
  }
}
