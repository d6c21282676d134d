package org.payrequire.analysis.forecast;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.forecast.ForecastMethod;
import org.payrequire.forecast.RoutingMatrix;
import org.payrequire.forecast.Task;
import org.payrequire.forecast.TrafficLevelScore;
import org.payrequire.forecast.auto.AutoMethod;
import org.payrequire.forecast.baseline.LastValueMethod;

/**
 * The settings of a comparison of forecasting methods.
 *
 * @param methods the methods; the first is the primary one in the results
 * @param trainingSlots the number of slots in the training span
 * @param otherHorizons further horizons, at which only the error is reported
 * @param futureSteps the number of steps to forecast beyond the end of the file
 * @param tlpq the scoring parameters for levels
 * @param rule how a forecast becomes a level, or null for each method's default
 */
public record ComparisonPlan(
    List<ForecastMethod> methods,
    Task task,
    int trainingSlots,
    List<Integer> otherHorizons,
    int futureSteps,
    TrafficLevelScore tlpq,
    @Nullable LevelRule rule) {

  /** How a forecast becomes a level. */
  public enum LevelRule {
    /** The level that holds the forecast, as in the paper. */
    ROUND,
    /** The level with the best expected TLPQ under the forecast's latest errors. */
    EXPECTED
  }

  boolean usesExpectedScore(ForecastMethod method) {
    return rule == null ? method instanceof AutoMethod : rule == LevelRule.EXPECTED;
  }

  /** Returns the methods, followed by {@code last} if it is not among them. */
  List<ForecastMethod> listMethodsWithBaseline() {
    return methods.stream().anyMatch(LastValueMethod.class::isInstance)
        ? methods
        : Stream.concat(methods.stream(), Stream.of(new LastValueMethod())).toList();
  }

  /** Returns the horizons to test, in ascending order. */
  List<Integer> listHorizons() {
    Stream<Integer> horizons = Stream.concat(Stream.of(task.horizon()), otherHorizons.stream());
    return horizons.distinct().sorted().toList();
  }

  /** Returns this plan restricted to {@code series}, without future steps. */
  ComparisonPlan selectSeries(int[] series) {
    RoutingMatrix routing = task.routing();
    Task subtask = routing == null ? task : task.withRouting(routing.selectFlows(series));
    return new ComparisonPlan(methods, subtask, trainingSlots, otherHorizons, 0, tlpq, rule);
  }
}
