package org.payrequire.agents.prediction;

import java.util.List;
import org.payrequire.forecast.History;
import org.payrequire.forecast.MatrixForecastMethod.MatrixForecaster;

/**
 * Replays the last day of a matrix through its forecasters, which are stateless, to find the series
 * whose forecast rises are mostly false. Such a rise would reroute contracts for nothing.
 */
final class RiseBacktest {
  private RiseBacktest() {}

  /**
   * Returns by series whether its false rises sum to more than the rises that it foresaw.
   *
   * @param forecasters the forecasters of the horizons 1, 2 and so on
   * @param tolerances by series, the part of a rise that does not count
   */
  static boolean[] findFalseAlarms(
      List<MatrixForecaster> forecasters, List<History> matrix, double[] tolerances) {
    int length = matrix.get(0).length();
    int firstLength = Math.max(length / 2, length - matrix.get(0).grid().rowsPerDay());
    double[] balances = new double[matrix.size()];
    for (int rowCount = firstLength; rowCount + forecasters.size() <= length; rowCount++) {
      int knownCount = rowCount;
      List<History> known = matrix.stream().map(series -> series.upTo(knownCount)).toList();
      List<double[]> forecasts = forecasters.stream().map(model -> model.forecast(known)).toList();
      for (int index = 0; index < balances.length; index++) {
        History series = matrix.get(index);
        double latest = series.at(rowCount - 1);
        double forecastPeak = latest;
        double actualPeak = latest;
        for (int step = 0; step < forecasts.size(); step++) {
          forecastPeak = Math.max(forecastPeak, forecasts.get(step)[index]);
          actualPeak = Math.max(actualPeak, series.at(rowCount + step));
        }
        double falseRise = forecastPeak - actualPeak - tolerances[index];
        double foreseenRise = Math.min(forecastPeak, actualPeak) - latest - tolerances[index];
        // A missing sample gives NaN, which fails both comparisons.
        balances[index] += (falseRise > 0 ? falseRise : 0) - (foreseenRise > 0 ? foreseenRise : 0);
      }
    }
    boolean[] hasFalseAlarms = new boolean[balances.length];
    for (int index = 0; index < balances.length; index++) {
      hasFalseAlarms[index] = balances[index] > 0;
    }
    return hasFalseAlarms;
  }
}
