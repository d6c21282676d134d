package org.payrequire.analysis.forecast;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.payrequire.SharedData;
import org.payrequire.forecast.History;
import org.payrequire.forecast.HistoryFixtures;
import org.payrequire.forecast.TrafficLevelScore;
import org.payrequire.forecast.auto.AutoMethod;
import org.payrequire.io.ProgressListener;
import org.payrequire.statistics.NullableMetric;
import org.payrequire.traffic.series.SeriesFile;
import org.payrequire.units.Time;

class AutoMethodTest {
  private static ComparisonResult runComparison(
      AlignedSeries timeline, int training, int horizon, ComparisonPlan.@Nullable LevelRule rule) {
    ComparisonPlan plan =
        new ComparisonPlan(
            List.of(new AutoMethod()),
            HistoryFixtures.createTask(horizon),
            training,
            List.of(),
            0,
            new TrafficLevelScore(0.7, 0.3),
            rule);
    return MethodComparison.of(timeline, plan).run(ProgressListener.NONE);
  }

  @Test
  void approachesNoiseFloorOnDailySinusoid() {
    // Gaussian noise of deviation 5 has a mean size of 3.99, which no forecast can beat.
    assertThat(
            HistoryFixtures.computeMae(
                "auto", HistoryFixtures.generateSinusoid(40, 5, 1), 30 * HistoryFixtures.DAY, 6))
        .isLessThan(4.7);
  }

  @Test
  void nearlyMatchesNaiveForecastOnRandomWalk() {
    SplittableRandom random = new SplittableRandom(3);
    double[] walk = random.doubles(1500, -1, 1).toArray();
    walk[0] = 200;
    Arrays.parallelPrefix(walk, Double::sum);
    assertThat(
            runComparison(HistoryFixtures.alignSeries(walk), 1000, 1, null)
                .getPrimaryResult()
                .scores()
                .maeVsLast())
        .isLessThan(1.02);
  }

  @Test
  void intervalCoversEightyPercentAndWidensWithVolatility() {
    SplittableRandom random = new SplittableRandom(1);
    History series =
        HistoryFixtures.generateDays(
            90, row -> 100 + (row % HistoryFixtures.DAY < 12 ? 1 : 8) * random.nextGaussian());
    BacktestResult result =
        runComparison(
                HistoryFixtures.alignSeries(series.values()), 60 * HistoryFixtures.DAY, 1, null)
            .getPrimaryResult();
    assertThat(result.scores().coverage()).isBetween(0.75, 0.85);
    IntervalForecasts forecasts = result.forecasts().get(0);
    IntToDoubleFunction width =
        hour ->
            IntStream.range(0, 30)
                .map(day -> day * HistoryFixtures.DAY + hour)
                .mapToDouble(i -> forecasts.high()[i] - forecasts.low()[i])
                .sum();
    assertThat(width.applyAsDouble(13)).isGreaterThan(3 * width.applyAsDouble(2));
  }

  @Test
  void theLevelWithTheBestExpectedScoreBeatsRounding() {
    AlignedSeries timeline =
        HistoryFixtures.alignSeries(HistoryFixtures.generateSinusoid(90, 10, 1).values());
    double rounded =
        NullableMetric.orNaN(
            runComparison(timeline, 720, 1, ComparisonPlan.LevelRule.ROUND)
                .getPrimaryResult()
                .scores()
                .tlpq());
    assertThat(runComparison(timeline, 720, 1, null).getPrimaryResult().scores().tlpq())
        .isGreaterThan(rounded + 2);
  }

  @Test
  void meetsItsErrorTargetOnFivePublicSeries() {
    double logs = 0;
    for (String name :
        List.of(
            "traffic/isp-eu",
            "traffic/isp-uk",
            "workload/azure2019_cpu",
            "workload/google2019_cpu",
            "workload/nasa1995_requests")) {
      AlignedSeries timeline =
          new AlignedSeries(SeriesFile.read(SharedData.requireFile("data/" + name + ".csv")));
      int training =
          timeline.countSlotsWithin(Time.parse(name.startsWith("traffic") ? "28d" : "21d"));
      for (int horizon : new int[] {1, 6}) {
        double share =
            NullableMetric.orNaN(
                runComparison(timeline, training, horizon, null)
                    .getPrimaryResult()
                    .scores()
                    .maeVsLast());
        assertThat(share).as(name).isLessThan(1);
        logs += StrictMath.log(share);
      }
    }
    assertThat(StrictMath.exp(logs / 10)).isLessThanOrEqualTo(0.75);
  }
}
