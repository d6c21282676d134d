package org.payrequire.analysis.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.payrequire.forecast.ForecastMethod;
import org.payrequire.forecast.ForecastMethods;
import org.payrequire.forecast.History;
import org.payrequire.forecast.HistoryFixtures;
import org.payrequire.forecast.RoutingMatrix;
import org.payrequire.forecast.Task;
import org.payrequire.forecast.TrafficLevelScore;
import org.payrequire.io.InputException;
import org.payrequire.io.ProgressListener;

/** The contract of every method, checked on a matrix of three flows over a chain of routers. */
class ForecastMethodContractTest {
  private static final int TRAINING = 5 * HistoryFixtures.DAY;
  private static final int ROWS = 7 * HistoryFixtures.DAY;
  private static final RoutingMatrix LINE =
      new RoutingMatrix(6, new int[][] {{0, 4, 2}, {0, 4, 5, 3}, {1, 5, 3}});

  static Stream<String> methods() {
    return ForecastMethods.listAll().stream().map(ForecastMethod::name);
  }

  private static ComparisonResult runComparison(
      String method, double[][] flows, int training, int horizon, int ahead) {
    Task task = HistoryFixtures.createTask(horizon).withRouting(LINE);
    ComparisonPlan plan =
        new ComparisonPlan(
            ForecastMethods.listByNames(List.of(method), true),
            task,
            training,
            List.of(),
            ahead,
            new TrafficLevelScore(0.7, 0.3),
            null);
    return MethodComparison.of(HistoryFixtures.alignSeries(flows), plan).run(ProgressListener.NONE);
  }

  private static double[][] generateFlows(long seed) {
    return IntStream.range(0, 3)
        .mapToObj(flow -> HistoryFixtures.generateSinusoid(7, 5, 3 * seed + flow).values())
        .toArray(double[][]::new);
  }

  @ParameterizedTest
  @MethodSource("methods")
  void laterValuesChangeNoEarlierForecastIntervalOrLevel(String method) {
    SplittableRandom random = new SplittableRandom(method.hashCode());
    for (int horizon : new int[] {1, 2, 7}) {
      double[][] flows = generateFlows(horizon);
      random.ints(12, 0, ROWS).forEach(row -> flows[row % 3][row] = Double.NaN);
      List<IntervalForecasts> before =
          runComparison(method, flows, TRAINING, horizon, 0).getPrimaryResult().forecasts();
      int firstChanged = horizon == 2 ? TRAINING : random.nextInt(TRAINING, ROWS - 20);
      for (double[] flow : flows) {
        IntStream.range(firstChanged, ROWS)
            .forEach(
                row ->
                    flow[row] = random.nextInt(9) == 0 ? Double.NaN : random.nextDouble(-50, 900));
      }
      List<IntervalForecasts> after =
          runComparison(method, flows, TRAINING, horizon, 0).getPrimaryResult().forecasts();
      int unaffectedCount = firstChanged + horizon - TRAINING;
      for (int flow = 0; flow < flows.length; flow++) {
        assertThat(after.get(flow).forecast())
            .startsWith(Arrays.copyOf(before.get(flow).forecast(), unaffectedCount));
        assertThat(after.get(flow).low())
            .startsWith(Arrays.copyOf(before.get(flow).low(), unaffectedCount));
        assertThat(after.get(flow).high())
            .startsWith(Arrays.copyOf(before.get(flow).high(), unaffectedCount));
        assertThat(after.get(flow).level())
            .startsWith(Arrays.copyOf(before.get(flow).level(), unaffectedCount));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("methods")
  void gapsSpikesAndZerosGiveFiniteForecastsThatAreNotNegative(String method) {
    double[][] flows = generateFlows(1);
    Arrays.fill(flows[0], 30, 50, Double.NaN);
    Arrays.fill(flows[0], TRAINING - 3, TRAINING + 30, Double.NaN);
    flows[1][40] = 1e12;
    flows[1][TRAINING + 5] = 1e15;
    Arrays.fill(flows[2], 0, TRAINING + 10, 0);
    ComparisonResult results = runComparison(method, flows, TRAINING, 3, 3);
    for (int flow = 0; flow < flows.length; flow++) {
      IntervalForecasts forecasts = results.getForecasts(results.getPrimaryResult(), flow);
      for (int slot = 0; slot < forecasts.forecast().length; slot++) {
        assertThat(forecasts.high()[slot]).isFinite();
        assertThat(forecasts.forecast()[slot])
            .isBetween(forecasts.low()[slot], forecasts.high()[slot]);
        assertThat(forecasts.low()[slot]).isGreaterThanOrEqualTo(0.0);
        assertThat(forecasts.level()[slot]).isBetween(1, 7);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("methods")
  void makesNoForecastBeforeFirstValue(String method) {
    double[][] flows = generateFlows(1);
    Arrays.fill(flows[1], Double.NaN);
    Arrays.fill(flows[2], 0, TRAINING + 10, Double.NaN);
    ComparisonResult results = runComparison(method, flows, TRAINING, 2, 3);
    assertThat(results.getPrimaryResult().bySeries())
        .map(ForecastScores::scored)
        .containsExactly(48L, 0L, 36L);
    assertThat(results.getForecasts(results.getPrimaryResult(), 1).level()).containsOnly(0);
  }

  @ParameterizedTest
  @MethodSource("methods")
  void constantsAreForecastAtTheirLevel(String method) {
    double[][] flows = new double[3][ROWS];
    Arrays.fill(flows[1], 70);
    ForecastScores scores =
        runComparison(method, flows, TRAINING, 1, 0).getPrimaryResult().scores();
    assertThat(scores.accuracy()).isEqualTo(1);
    assertThat(scores.mae()).isLessThan(2);
    assertThat(scores.zerosLeftOut()).isEqualTo(2 * (ROWS - TRAINING));
  }

  @ParameterizedTest
  @MethodSource("methods")
  void rejectsShortTrainingSpanNamingTheMethod(String method) {
    assertThatThrownBy(() -> runComparison(method, generateFlows(1), 2, 3, 0))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("'" + method + "' needs");
  }

  @ParameterizedTest
  @MethodSource("methods")
  void forecastsSingleSeriesOrRequiresTopology(String name) {
    if (List.of("pca", "tomogravity").contains(name)) {
      assertThatThrownBy(() -> ForecastMethods.getByName(name))
          .hasMessageContainingAll(name, "--topology");
      return;
    }
    // The wave's mean distance from its own mean is 32.
    assertThat(
            HistoryFixtures.computeMae(
                name, HistoryFixtures.generateSinusoid(12, 2, 1), 10 * HistoryFixtures.DAY, 1))
        .isLessThan(17);
    ForecastMethod method = ForecastMethods.getByName(name);
    History shortest =
        HistoryFixtures.generateSinusoid(12, 2, 1)
            .upTo(method.rowsNeeded(HistoryFixtures.HOURLY, HistoryFixtures.createTask(2)));
    assertThat(method.canFit(shortest, HistoryFixtures.createTask(2))).isTrue();
    assertThat(method.fit(shortest, HistoryFixtures.createTask(2)).forecast(shortest)).isFinite();
  }
}
