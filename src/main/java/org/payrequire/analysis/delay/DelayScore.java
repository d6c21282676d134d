package org.payrequire.analysis.delay;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.stat.inference.KolmogorovSmirnovTest;
import org.jspecify.annotations.Nullable;
import org.payrequire.delay.DelayMethod;
import org.payrequire.ml.evaluation.RegressionMetrics;
import org.payrequire.statistics.NullableMetric;
import org.payrequire.statistics.Vectors;

/**
 * One method's regression metrics. A metric is null where it is undefined.
 *
 * @param relativeError the mean squared error divided by the variance of the actual values
 * @param pearson the correlation of predicted and actual values
 * @param medianError the median absolute error
 * @param kolmogorovSmirnov the distance of the residuals from a normal distribution
 * @param normalErrors whether that distance passes Lilliefors' test at 5%
 */
record DelayScore(
    DelayMethod method,
    @Nullable Double relativeError,
    @Nullable Double pearson,
    @Nullable Double mae,
    @Nullable Double medianError,
    @Nullable Double rmse,
    @Nullable Double kolmogorovSmirnov,
    boolean normalErrors) {

  static final List<String> HEADER =
      List.of(
          "method",
          "relative error",
          "Pearson",
          "MAE",
          "median error",
          "RMSE",
          "K-S distance",
          "normal errors");

  static DelayScore of(DelayMethod method, double[] actual, double[] predicted) {
    int count = actual.length;
    RegressionMetrics metrics = new RegressionMetrics();
    IntStream.range(0, count).forEach(i -> metrics.add(actual[i], predicted[i]));
    double mse = metrics.getMse();
    double pearson =
        count < 2 ? Double.NaN : new PearsonsCorrelation().correlation(actual, predicted);
    double[] residuals = Vectors.subtract(actual, predicted);
    double distance = computeDistanceFromNormal(residuals);
    double root = Math.sqrt(count);
    return new DelayScore(
        method,
        NullableMetric.roundOrNull(mse == 0 ? 0 : mse / StatUtils.populationVariance(actual)),
        NullableMetric.roundOrNull(pearson),
        NullableMetric.roundOrNull(metrics.getMae()),
        NullableMetric.roundOrNull(StatUtils.percentile(Vectors.map(residuals, Math::abs), 50)),
        NullableMetric.roundOrNull(Math.sqrt(mse)),
        NullableMetric.roundOrNull(distance),
        // The critical value for a normal whose mean and variance were estimated (Stephens, 1974).
        distance < 0.895 / (root - 0.01 + 0.85 / root));
  }

  private static double computeDistanceFromNormal(double[] values) {
    double deviation = Math.sqrt(StatUtils.variance(values));
    if (!(deviation > 0)) {
      return Double.NaN;
    }
    var normal = new NormalDistribution(null, StatUtils.mean(values), deviation);
    return new KolmogorovSmirnovTest().kolmogorovSmirnovStatistic(normal, values);
  }

  /** Returns the table cells for {@link #HEADER}. */
  List<String> formatCells() {
    List<String> cells = new ArrayList<>(List.of(method.toString()));
    Stream.of(relativeError, pearson, mae, medianError, rmse, kolmogorovSmirnov)
        .forEach(metric -> cells.add(NullableMetric.format(metric)));
    cells.add(normalErrors ? "yes" : "no");
    return cells;
  }
}
