package org.payrequire.analysis.forecast;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.payrequire.forecast.History;
import org.payrequire.forecast.TrafficLevelScore;
import org.payrequire.forecast.TrafficLevels;
import org.payrequire.ml.evaluation.RegressionMetrics;

/** One method's forecasts of each series at one horizon, and their overall and separate scores. */
record BacktestResult(
    String method,
    int horizon,
    List<IntervalForecasts> forecasts,
    ForecastScores scores,
    List<ForecastScores> bySeries) {

  boolean isBaseline() {
    return method.equals("last");
  }

  /** Scores {@code forecasts} against the actual values and the naive forecast. */
  static BacktestResult of(
      Backtest backtest, List<IntervalForecasts> forecasts, MethodComparison comparison) {
    TrafficLevelScore tlpq = comparison.getPlan().tlpq();
    ForecastScorer total = new ForecastScorer(backtest.task().levels(), tlpq);
    List<ForecastScores> bySeries = new ArrayList<>();
    List<RegressionMetrics> seriesErrors = new ArrayList<>();
    List<RegressionMetrics> slotErrors =
        Stream.generate(RegressionMetrics::new).limit(backtest.slotCount()).toList();
    for (int series = 0; series < forecasts.size(); series++) {
      ForecastScorer scorer = new ForecastScorer(backtest.task().levels(), tlpq);
      History history = backtest.series().get(series);
      TrafficLevels levels = comparison.getLevels(series);
      for (int slot = 0; slot < slotErrors.size(); slot++) {
        double actual = history.at(backtest.firstSlot() + slot);
        double forecast = forecasts.get(series).forecast()[slot];
        if (!Double.isNaN(actual - forecast)) {
          double naive = backtest.getKnownHistory(history, slot).last();
          total.addForecast(actual, levels.findLevel(actual), naive, forecasts.get(series), slot);
          scorer.addForecast(actual, levels.findLevel(actual), naive, forecasts.get(series), slot);
          slotErrors.get(slot).add(actual, forecast);
        }
      }
      seriesErrors.add(scorer.getErrors());
      bySeries.add(scorer.computeScores(List.of(scorer.getErrors()), List.of()));
    }
    ForecastScores scores = total.computeScores(seriesErrors, slotErrors);
    return new BacktestResult(
        backtest.method().name(), backtest.task().horizon(), forecasts, scores, bySeries);
  }
}
