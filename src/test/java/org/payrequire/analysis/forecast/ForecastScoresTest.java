package org.payrequire.analysis.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.payrequire.forecast.HistoryFixtures;
import org.payrequire.forecast.TrafficLevelScore;
import org.payrequire.forecast.TrafficLevels;
import org.payrequire.forecast.baseline.LastValueMethod;
import org.payrequire.io.ProgressListener;

class ForecastScoresTest {
  private static final TrafficLevelScore OPERATOR = new TrafficLevelScore(0.7, 0.3);

  @Test
  void matchesManuallyComputedScoresOfNaiveForecast() {
    // Levels are 10 wide. Errors: 3, -15 and then -4, 0 on values 27, 42 and then 4, 4.
    AlignedSeries timeline =
        HistoryFixtures.alignSeries(new double[] {70, 30, 27, 42}, new double[] {70, 0, 4, 4});
    ComparisonPlan plan =
        new ComparisonPlan(
            List.of(new LastValueMethod()),
            HistoryFixtures.createTask(1),
            2,
            List.of(),
            0,
            OPERATOR,
            null);
    ForecastScores scores =
        MethodComparison.of(timeline, plan).run(ProgressListener.NONE).getPrimaryResult().scores();
    assertThat(scores.mae()).isEqualTo(5.5);
    assertThat(scores.bias()).isEqualTo(-4);
    assertThat(scores.rmse()).isCloseTo(Math.sqrt(250 / 4.0), within(1e-6));
    assertThat(scores.sre())
        .isCloseTo((Math.sqrt(234.0 / 2493) + Math.sqrt(16.0 / 32)) / 2, within(1e-6));
    assertThat(scores.tre())
        .isCloseTo((Math.sqrt(25.0 / 745) + Math.sqrt(225.0 / 1780)) / 2, within(1e-6));
    assertThat(scores.improvementRatio()).isZero();
    assertThat(scores.accuracy()).isEqualTo(0.75);
    assertThat(scores.rmspe()).isEqualTo(20);
    assertThat(scores.tlpq()).isEqualTo(67.5);
  }

  @Test
  void tlpqRewardsOneLevelTooHighAndPenalisesAnyTooLow() {
    int[][] confusion = {{3, 2, 1}, {1, 1, 0}, {2, 0, 0}};
    assertThat(OPERATOR.computePercent(confusion))
        .isCloseTo(10 * (4 + 0.7 * 2 - 0.3 * 3), within(1e-9));
  }

  @Test
  void selectsHigherLevelAboveProbabilityThreeSixteenths() {
    // With chance p of the higher level: 1 - p - 0.3 p against p + 0.7 (1 - p).
    TrafficLevels levels = new TrafficLevels(2, 10);
    assertThat(OPERATOR.findBestLevel(levels, 1, 2, value -> 0.82)).isEqualTo(1);
    assertThat(OPERATOR.findBestLevel(levels, 1, 2, value -> 0.81)).isEqualTo(2);
  }
}
