package org.payrequire.agents.prediction;

import org.payrequire.forecast.TrafficLevelScore;

/** Running statistics of the errors of one series' forecasts for the current slot. */
final class ForecastErrors {
  /** The probability of the quantile whose traffic level has the highest expected TLPQ. */
  private static final double PROBABILITY = TrafficLevelScore.DEFAULT.computeBestProbability();

  /** The step of the quantile's estimate, relative to the mean absolute error. */
  private static final double QUANTILE_STEP = 0.2;

  private static final double MEAN_ERROR_WEIGHT = 0.1;
  private static final double DECAY_FACTOR = 0.98;
  private static final double MAX_ERROR_RATIO = 1.25;

  private double meanError;
  private double quantile;
  private double methodErrorSum;
  private double persistenceErrorSum;

  /**
   * Updates the estimate of the quantile by stochastic approximation (Robbins and Monro, 1951).
   *
   * @param error the sample minus the forecast that was in force
   */
  void recordError(double error) {
    meanError += MEAN_ERROR_WEIGHT * (Math.abs(error) - meanError);
    quantile += QUANTILE_STEP * meanError * (error > quantile ? PROBABILITY : PROBABILITY - 1);
  }

  /** Returns the amount to add to a point forecast for its quantile. It is never negative. */
  double getQuantileOffset() {
    return Math.max(0, quantile);
  }

  /** Records the errors of the method and of persistence, without {@code tolerance} each. */
  void recordComparison(double methodError, double persistenceError, double tolerance) {
    methodErrorSum = DECAY_FACTOR * methodErrorSum + Math.max(0, Math.abs(methodError) - tolerance);
    persistenceErrorSum =
        DECAY_FACTOR * persistenceErrorSum + Math.max(0, Math.abs(persistenceError) - tolerance);
  }

  /** Returns whether the method's recent errors clearly exceed those of persistence. */
  boolean isMethodInaccurate(double tolerance) {
    return methodErrorSum > MAX_ERROR_RATIO * persistenceErrorSum + tolerance;
  }
}
