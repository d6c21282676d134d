package org.payrequire.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.payrequire.TempDirectoryTestBase;
import org.payrequire.api.SimulationSession;
import org.payrequire.records.RunFile;
import org.payrequire.scenario.reader.ScenarioLoader;

/** Tests predictive control. Each day from 10:00 to 12:00 a traffic peak fills the direct link. */
class PredictiveControlTest extends TempDirectoryTestBase {
  private static final int ROWS_PER_DAY = 96;
  private static final int HISTORY_DAYS = 4;
  private static final double PEAK_START_S = 10 * 3600;
  private static final String RUN =
      SampleNetworks.TRIANGLE
          + """
          start: 2020-01-05T00:00:00Z
          traffic: [{matrix: rush.csv}]
          customers: [{name: c, from: A, to: B, rate: 40 Mbit/s, grade: 4}]
          """;

  private static boolean isPeak(int row) {
    return row % ROWS_PER_DAY >= 40 && row % ROWS_PER_DAY < 48;
  }

  private void writeSeries(String name, String column, IntToDoubleFunction value) {
    StringBuilder csv = new StringBuilder("time," + column + "\n");
    for (int row = 0; row < (HISTORY_DAYS + 3) * ROWS_PER_DAY; row++) {
      Instant time = Instant.parse("2020-01-01T00:00:00Z").plusSeconds(900L * row);
      csv.append(time).append(',').append(value.applyAsDouble(row)).append('\n');
    }
    writeFile(name, csv.toString());
  }

  private RunFixture runDay(String yaml, String... overrides) {
    return RunFixture.of(
        tempDirectory,
        yaml,
        Stream.concat(
                Stream.of("duration=1 d", "step=15 min", "control.monitor_interval=15 min"),
                Stream.of(overrides))
            .toArray(String[]::new));
  }

  private RunFixture runWithDailyPeak(String... overrides) {
    writeSeries("rush.csv", "A->B", row -> isPeak(row) ? 90 : 10);
    return runDay(RUN, overrides);
  }

  @ParameterizedTest
  @ValueSource(strings = {"seasonal-trend", "seasonal", "linear", "knn", "tree", "mlp"})
  void reroutesBeforeThePeakUnlikeReactiveControl(String method) {
    RunFixture run = runWithDailyPeak("control.forecast=" + method);
    assertThat(run.getStateAt(PEAK_START_S - 1, "c")).isEqualTo("sold 4 A>C>B");
    assertThat(run.getSummary().keptShare()).isEqualTo(1);
    assertThat(runWithDailyPeak("control.policy=reactive").getSummary().keptShare())
        .isCloseTo(95.0 / 96, within(1e-4));
  }

  @ParameterizedTest
  @ValueSource(strings = {"control.forecast=last", "control.features=3", "control.forecast=srmf"})
  void gainsNothingWithoutEarlierDays(String override) {
    assertThat(runWithDailyPeak("control.forecast=linear", override).getSummary().keptShare())
        .isCloseTo(95.0 / 96, within(1e-4));
  }

  @Test
  void refusesAMethodThatEstimatesFromLinkLoads() {
    assertThatThrownBy(() -> runWithDailyPeak("control.forecast=pca"))
        .hasMessageContaining("the predictor measures each demand directly");
  }

  /** The forecast of 58 Mbit/s fits beside the contract, and its level of 70 Mbit/s does not. */
  @ParameterizedTest
  @CsvSource({"level, A>C>B", "point, A>B"})
  void provisionsTheUpperBoundOfTheForecastLevel(String provision, String expectedPath) {
    writeSeries("rush.csv", "A->B", row -> row == 0 ? 98 : isPeak(row) ? 58 : 10);
    RunFixture run = runDay(RUN, "customers.0.rate=32 Mbit/s", "control.provision=" + provision);
    assertThat(run.getStateAt(PEAK_START_S - 1, "c")).endsWith(" " + expectedPath);
  }

  @Test
  void scoresTheForecastLevelsAgainstTheTrueDemand() {
    // The latest value is one slot late: too low when the peak begins, and too high when it ends.
    RunFixture run = runWithDailyPeak("control.forecast=last", "control.provision=point");
    assertThat(run.getSummary().tlpq()).isCloseTo(100 * (94 - 0.3) / 96, within(1e-9));
    assertThat(run.readRows(RunFile.LEVELS))
        .hasSize(96)
        .filteredOn(row -> !row.get("level_forecast").equals(row.get("level_actual")))
        .extracting("time_s", "port", "level_forecast", "level_actual", "actual_mbps")
        .containsExactly(
            tuple("36000", "A>B", "1", "7", "90"), tuple("43200", "A>B", "7", "1", "10"));
    assertThat(runWithDailyPeak("control.policy=reactive").getSummary().tlpq()).isNull();
  }

  private RunFixture runWithUnforeseenSurge(String... overrides) {
    writeSeries("m.csv", "A->B", row -> row == HISTORY_DAYS * ROWS_PER_DAY + 40 ? 90 : 10);
    return runDay(
        SampleNetworks.BOTTLENECK
            + """
            start: 2020-01-05T00:00:00Z
            customers: [{matrix: m.csv, grade: 4}, {name: c, from: A, to: B, rate: 40 Mbit/s, grade: 5}]
            """,
        overrides);
  }

  @ParameterizedTest
  @CsvSource({"predictive, 0", "reactive, 300"})
  void aCeilingKeepsAnUnforeseenSurgeFromViolatingOtherSlas(
      String policy, double expectedUnservedS) {
    RunFixture run =
        runWithUnforeseenSurge("control.monitor_interval=5 min", "control.policy=" + policy);
    assertThat(1 - run.getSummary().servedShareGrade5())
        .isCloseTo(expectedUnservedS / 86_400, within(1e-4));
  }

  @Test
  void aCustomerAboveItsCeilingGetsTheFreeBandwidthOnceItIsMeasured() {
    RunFixture run = runWithUnforeseenSurge("control.monitor_interval=5 min");
    ToDoubleFunction<Integer> offeredMbps =
        delayS ->
            Double.parseDouble(
                run.findCustomerRow(PEAK_START_S + delayS, "A->B").get("offered_mbps"));
    assertThat(offeredMbps.applyAsDouble(0)).isBetween(10.0, 50.0);
    assertThat(offeredMbps.applyAsDouble(899)).isBetween(offeredMbps.applyAsDouble(0) + 5, 60.0);
  }

  @Test
  void ceilingsExpireWithoutThePredictor() {
    RunFixture run = runWithUnforeseenSurge("events.0.at=1 h", "events.0.crash=predictor");
    assertThat(run.readRows(RunFile.INGRESS))
        .filteredOn(row -> RunFixture.getTimeS(row) < PEAK_START_S)
        .map(row -> row.get("limit_mbps").isEmpty())
        .containsExactly(false, true);
  }

  @Test
  void reactiveControlViolatesSlaForOneMonitorInterval() {
    assertThat(
            runWithDailyPeak("control.policy=reactive", "control.monitor_interval=1 min")
                .getSummary()
                .keptShare())
        .isCloseTo(1 - 1.0 / 1440, within(1e-5));
  }

  @Test
  void recordsForecastAsCauseOfRerouteAndScoresIt() {
    RunFixture run = runWithDailyPeak();
    JsonNode forecast =
        run.readMessages().get(run.readMessages("MoveAside").get(0).get("cause").asInt() - 1);
    assertThat(forecast.get("from").asText()).isEqualTo("predictor");
    assertThat(forecast.at("/content/mbps").asDouble()).isEqualTo(130);
    assertThat(run.readRows(RunFile.FORECASTS))
        .filteredOn(
            row -> RunFixture.getTimeS(row) == PEAK_START_S && row.get("port").equals("A>B"))
        .extracting("forecast_mbps", "actual_mbps", "level")
        .containsExactly(tuple("90", "90", "7"));
  }

  @Test
  void preemptsLargestVariableRateContract() {
    // The excess load is 10 Mbit/s in the first hour of the peak, and 30 in the second.
    writeSeries(
        "m.csv", "A->B", row -> 30 + (isPeak(row) ? 20 * (row % ROWS_PER_DAY < 44 ? 1 : 2) : 0));
    writeSeries("small.csv", "A->B", row -> 15);
    writeSeries("other.csv", "A->B", row -> 45);
    RunFixture run =
        runDay(
            SampleNetworks.BOTTLENECK
                + """
                customers:
                  - {matrix: m.csv, prefix: large-, grade: 4}
                  - {matrix: small.csv, prefix: small-, grade: 4}
                  - {matrix: other.csv, prefix: other-, grade: 4}
                """,
            "control.policy=reactive");
    assertThat(run.findCustomerRow(PEAK_START_S + 1800, "large-A->B"))
        .containsEntry("contract", "limited");
    assertThat(run.readRows(RunFile.CUSTOMERS))
        .filteredOn(row -> !row.get("contract").equals("sold") && RunFixture.getTimeS(row) > 0)
        .allMatch(row -> row.get("customer").equals("large-A->B"));
  }

  @Test
  void forecastsCustomerDemands() {
    writeSeries("rush.csv", "A->B", row -> isPeak(row) ? 90 : 10);
    RunFixture run =
        runDay(
            SampleNetworks.TRIANGLE
                + """
                start: 2020-01-05T00:00:00Z
                customers: [{matrix: rush.csv, grade: 5}, {name: c, from: A, to: B, rate: 40 Mbit/s, grade: 4}]
                """);
    assertThat(run.getSummary().keptShare()).isEqualTo(1);
    assertThat(run.getSummary().reroutes()).isEqualTo(1);
  }

  @Test
  void learnsFromTheMonitorsWhenThereIsNoHistory() {
    writeSeries("rush.csv", "A->B", row -> isPeak(row) ? 90 : 10);
    RunFixture run =
        runDay(RUN, "start=2020-01-01T00:00:00Z", "duration=3 d", "customers.0.start=2 d");
    assertThat(run.getSummary().keptShare()).isEqualTo(1);
    assertThat(run.getSummary().reroutes()).isEqualTo(1);
  }

  @Test
  void admitsOnlyWhatFitsTheForecastLoad() {
    String[] lateAndDemanding = {"customers.0.start=590 min", "customers.0.grade=5"};
    assertThat(runWithDailyPeak(lateAndDemanding).getStateAt(PEAK_START_S, "c"))
        .isEqualTo("refused 0");
    assertThat(
            runWithDailyPeak(lateAndDemanding[0], lateAndDemanding[1], "control.policy=reactive")
                .findCustomerRow(PEAK_START_S, "c"))
        .containsEntry("contract", "sold");
  }

  @Test
  void withoutItsPredictorControlIsReactive() {
    assertThat(
            runWithDailyPeak("events.0.at=1 h", "events.0.crash=predictor")
                .getSummary()
                .keptShare())
        .isCloseTo(
            runWithDailyPeak("control.policy=reactive").getSummary().keptShare(), within(1e-6));
  }

  @Test
  void stopsPublishingInaccurateForecasts() {
    // The history has a peak every two hours, and the run has none.
    writeSeries(
        "rush.csv", "A->B", row -> row < HISTORY_DAYS * ROWS_PER_DAY && row % 8 == 4 ? 90 : 10);
    assertThat(runDay(RUN).readMessages("Outlook"))
        .isNotEmpty()
        .allMatch(forecast -> forecast.get("sent_s").asDouble() < 2 * 3600);
  }

  @Test
  void leavesACellBeforeItsUsersSlowItDown() {
    writeSeries("users.csv", "users", row -> isPeak(row) ? 400 : 10);
    String yaml =
        """
        start: 2020-01-05T00:00:00Z
        topology:
          links:
            - {from: A, to: B, delay: 1 ms, cell: {users: users.csv}}
            - {from: A, to: C, delay: 20 ms}
            - {from: C, to: B, delay: 20 ms}
        customers: [{name: c, from: A, to: B, rate: 40 Mbit/s, grade: 5}]
        """;
    assertThat(runDay(yaml).getSummary().keptShare()).isEqualTo(1);
    assertThat(runDay(yaml, "control.policy=reactive").getSummary().keptShare())
        .isCloseTo(95.0 / 96, within(1e-4));
  }

  @ParameterizedTest
  @ValueSource(ints = {30, 39, 40, 41})
  void usesNoFutureSamples(int lastSameRow) {
    List<List<Map<String, String>>> rules = new ArrayList<>();
    for (double laterMbps : new double[] {0, 99}) {
      writeSeries(
          "rush.csv",
          "A->B",
          row ->
              row > HISTORY_DAYS * ROWS_PER_DAY + lastSameRow ? laterMbps : isPeak(row) ? 90 : 10);
      RunFixture run =
          runDay(
              RUN, "customers.1.matrix=rush.csv", "customers.1.scale=0.2", "customers.1.grade=3");
      rules.add(
          run.readRows(RunFile.ROUTES).stream()
              .filter(row -> RunFixture.getTimeS(row) < 900 * (lastSameRow + 1))
              .toList());
    }
    assertThat(rules.get(0)).isNotEmpty().isEqualTo(rules.get(1));
  }

  @Test
  void halvesTheUnservedTimeOfTheBundledRushHour() {
    ToDoubleFunction<String> unserved =
        policy ->
            1
                - SimulationSession.run(
                        ScenarioLoader.read(
                            Path.of("rush-hour"), List.of("control.policy=" + policy)),
                        AgentRuntime.DIRECT)
                    .summary()
                    .servedShare();
    assertThat(unserved.applyAsDouble("predictive"))
        .isLessThan(unserved.applyAsDouble("reactive") / 2);
  }
}
