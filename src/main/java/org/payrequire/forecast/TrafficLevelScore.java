package org.payrequire.forecast;

import java.util.function.DoubleUnaryOperator;

/**
 * Traffic level prediction quality (TLPQ): an operator's score for a forecast level. The correct
 * level scores 1.
 *
 * @param alpha the score for one level too high
 * @param beta the penalty for any level too low
 */
public record TrafficLevelScore(double alpha, double beta) {
  /** The score of the traffic-level paper's second operator. */
  public static final TrafficLevelScore DEFAULT = new TrafficLevelScore(0.7, 0.3);

  /**
   * Returns the probability of the quantile whose level has the best expected score, if the value
   * lies in one of two adjacent levels.
   */
  public double computeBestProbability() {
    return (1 + beta) / (2 + beta - alpha);
  }

  /** Returns the mean score in percent, from counts by actual and then forecast level. */
  public double computePercent(int[][] confusion) {
    double sum = 0;
    long count = 0;
    for (int actual = 0; actual < confusion.length; actual++) {
      for (int forecast = 0; forecast < confusion.length; forecast++) {
        int excess = forecast - actual;
        double score = excess < 0 ? -beta : excess == 0 ? 1 : excess == 1 ? alpha : 0;
        sum += score * confusion[actual][forecast];
        count += confusion[actual][forecast];
      }
    }
    return 100 * sum / (double) count;
  }

  /** Returns the level in the range with the best expected score under the value's {@code cdf}. */
  public int findBestLevel(
      TrafficLevels levels, int minLevel, int maxLevel, DoubleUnaryOperator cdf) {
    int best = minLevel;
    double bestScore = Double.NEGATIVE_INFINITY;
    double twoBelow = 0;
    double below = 0;
    for (int level = minLevel; level <= maxLevel; level++) {
      double cumulative = level == levels.count() ? 1 : cdf.applyAsDouble(level * levels.width());
      double score = cumulative - below + alpha * (below - twoBelow) - beta * (1 - cumulative);
      if (score > bestScore) {
        best = level;
        bestScore = score;
      }
      twoBelow = below;
      below = cumulative;
    }
    return best;
  }
}
