package org.payrequire.analysis.forecast;

import static org.payrequire.statistics.NullableMetric.roundOrNull;

import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.payrequire.forecast.TrafficLevelScore;
import org.payrequire.ml.evaluation.ConfusionMatrix;
import org.payrequire.ml.evaluation.RegressionMetrics;

/** Accumulates a group of forecasts, and computes their {@link ForecastScores}. */
final class ForecastScorer {
  private final RegressionMetrics errors = new RegressionMetrics();
  private final RegressionMetrics baselineErrors = new RegressionMetrics();
  private final ConfusionMatrix confusion;
  private final TrafficLevelScore tlpq;
  private double coveredCount;
  private double levelErrorSquares;

  ForecastScorer(int levelCount, TrafficLevelScore tlpq) {
    confusion = new ConfusionMatrix(new int[levelCount][levelCount]);
    this.tlpq = tlpq;
  }

  /** Adds a slot that has a forecast, with its actual value and level and its naive forecast. */
  void addForecast(double actual, int level, double naive, IntervalForecasts forecasts, int slot) {
    errors.add(actual, forecasts.forecast()[slot]);
    baselineErrors.add(actual, naive);
    coveredCount += forecasts.low()[slot] <= actual && actual <= forecasts.high()[slot] ? 1 : 0;
    confusion.counts()[level - 1][forecasts.level()[slot] - 1]++;
    double levelError = (double) (forecasts.level()[slot] - level) / level;
    levelErrorSquares += levelError * levelError;
  }

  RegressionMetrics getErrors() {
    return errors;
  }

  /** Computes the scores. SRE averages over {@code bySeries}, and TRE over {@code bySlot}. */
  ForecastScores computeScores(List<RegressionMetrics> bySeries, List<RegressionMetrics> bySlot) {
    double count = (double) errors.getCount();
    double mae = errors.getMae();
    double maeRatio = mae == baselineErrors.getMae() ? 1 : mae / baselineErrors.getMae();
    return new ForecastScores(
        errors.getCount(),
        roundOrNull(mae),
        roundOrNull(maeRatio),
        roundOrNull(1 - maeRatio),
        roundOrNull(Math.sqrt(errors.getMse())),
        roundOrNull(errors.getBias()),
        roundOrNull(errors.getMape()),
        errors.getZeroCount(),
        roundOrNull(averageRelativeNorms(bySeries)),
        roundOrNull(averageRelativeNorms(bySlot)),
        roundOrNull(coveredCount / count),
        roundOrNull(confusion.getAccuracy()),
        roundOrNull(100 * Math.sqrt(levelErrorSquares / count)),
        roundOrNull(tlpq.computePercent(confusion.counts())),
        confusion.counts());
  }

  /** Skips the groups whose actual values are all zero. */
  private static double averageRelativeNorms(List<RegressionMetrics> groups) {
    DoubleStream norms = groups.stream().mapToDouble(RegressionMetrics::getRelativeNorm);
    return StatUtils.mean(norms.filter(Double::isFinite).toArray());
  }
}
