package org.payrequire.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.payrequire.TempDirectoryTestBase;

/** A customer that no link could carry is sold soon after the link improves, at 10 min. */
class LinkImprovementTest extends TempDirectoryTestBase {
  @Test
  void releasesHeadroomThatAFasterPathNoLongerNeeds() {
    RunFixture run =
        RunFixture.of(
            tempDirectory,
            """
            duration: 10 min
            topology:
              links:
                - {from: A, to: B, capacity: 118 Mbit/s, delay: 6 ms}
                - {from: B, to: C, capacity: 129 Mbit/s, delay: 57 ms}
            customers:
              - {name: marginal, from: A, to: C, rate: 14 Mbit/s, grade: 5}
              - {name: first, from: A, to: B, rate: 20 Mbit/s, grade: 1, start: 20 s}
              - {name: second, from: A, to: B, rate: 18 Mbit/s, grade: 4, start: 40 s}
            events: [{at: 2 min, link: [B, C], set: {delay: 10 ms}}]
            """);
    assertThat(run.findCustomerRow(110, "second").get("contract")).isEqualTo("refused");
    assertThat(run.getStateAt(600, "second")).isEqualTo("sold 5 A>B");
    assertThat(run.getStateAt(600, "marginal")).isEqualTo("sold 5 A>B>C");
  }

  private static final String NETWORK =
      """
      duration: 1 h
      topology:
        links: [{from: A, to: B}, {from: B, to: C}, {from: C, to: D, %s}]
      customers: [{name: c, from: A, to: D, rate: 300 Mbit/s, grade: 5}]
      %s
      """;

  private static String createChange(String before, String after) {
    return NETWORK.formatted(
        before, "events: [{at: 10 min, link: [C, D], set: {%s}}]".formatted(after));
  }

  static Stream<Arguments> createCases() {
    String rival = "{name: rival, from: C, to: D, rate: 900 Mbit/s, grade: 5, end: 10 min}";
    return Stream.of(
            createChange("capacity: 10 Mbit/s", "capacity: 1 Gbit/s"),
            createChange("delay: 90 ms", "delay: 5 ms"),
            createChange("loss: 10 %", "loss: 0 %"),
            NETWORK.formatted(
                "delay: 1 ms", "traffic: [{from: C, to: D, rate: 900 Mbit/s, end: 10 min}]"),
            NETWORK.formatted(
                "delay: 1 ms", "events: [{at: 0 s, fail: [C, D]}, {at: 10 min, restore: [C, D]}]"),
            NETWORK.formatted(
                "delay: 1 ms",
                "events: [{at: 0 s, link: [B, C], set: {delay: 90 ms}}, {at: 10 min, link: [B, C], set: {delay: 1 ms}}]"),
            NETWORK
                .formatted("delay: 1 ms", "")
                .replace("grade: 5}", "grade: 5, start: 1 min}, " + rival))
        .flatMap(
            yaml ->
                Stream.of(
                    Arguments.of(yaml, "fixed", "posted"),
                    Arguments.of(yaml, "predictive", "auction"),
                    Arguments.of(yaml, "reactive", "congestion")));
  }

  @ParameterizedTest
  @MethodSource("createCases")
  void sellsWithinOneMonitorInterval(String yaml, String policy, String mechanism) {
    RunFixture run =
        RunFixture.of(
            tempDirectory, yaml, "control.policy=" + policy, "market.mechanism=" + mechanism);
    assertThat(run.getStateAt(599, "c")).isEqualTo("refused 0");
    assertThat(run.getStateAt(612, "c")).isEqualTo("sold 5 A>B>C>D");
  }

  @ParameterizedTest
  @ValueSource(strings = {"reconfig/A", "reconfig/C", "monitor/C", "customer/A", "trader"})
  void sellsAfterCrashThatSpansTheImprovement(String agent) {
    RunFixture run =
        RunFixture.of(
            tempDirectory,
            createChange("delay: 90 ms", "delay: 5 ms"),
            "market.mechanism=auction",
            "events.1={at: 9 min, crash: %s}".formatted(agent),
            "events.2={at: 11 min, restart: %s}".formatted(agent));
    assertThat(run.getStateAt(690, "c")).isEqualTo("sold 5 A>B>C>D");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "posted | 10 | 'events: [{at: 40 min, link: [C, B], set: {capacity: 1 Gbit/s}}]'",
        "auction | 10 | 'events: [{at: 40 min, link: [C, B], set: {capacity: 1 Gbit/s}}]'",
        "posted | 100 | 'traffic: [{from: C, to: B, rate: 90 Mbit/s, end: 40 min}]'",
        "congestion | 100 | 'events: [{at: 0 s, fail: [C, B]}, {at: 40 min, restore: [C, B]}]'"
      })
  void sellsWhenImprovementAllowsReroute(String mechanism, int detourMbps, String change) {
    RunFixture run =
        RunFixture.of(
            tempDirectory,
            SampleNetworks.TRIANGLE
                + """
                customers:
                  - {name: low, from: A, to: B, rate: 60 Mbit/s, grade: 3}
                  - {name: high, from: A, to: B, rate: 60 Mbit/s, grade: 5, start: 1 min}
                """
                + change,
            "duration=100 min",
            "topology.links.2.capacity=" + detourMbps + " Mbit/s",
            "market.mechanism=" + mechanism);
    assertThat(run.getStateAt(2399, "high")).isEqualTo("refused 0");
    assertThat(run.getStateAt(2415, "high")).isEqualTo("sold 5 A>B");
  }

  @Test
  void retainsFloodedImprovementAcrossHeadEndCrash() {
    RunFixture run =
        RunFixture.of(
            tempDirectory,
            createChange("capacity: 10 Mbit/s", "capacity: 1 Gbit/s"),
            "customers.0.start=20 min",
            "events.1={at: 12 min, crash: reconfig/A}",
            "events.2={at: 13 min, restart: reconfig/A}");
    assertThat(run.getSummary().servedShare()).isGreaterThan(0.9999);
  }

  @ParameterizedTest
  @ValueSource(strings = {"posted", "auction"})
  void admitsVariableRateCustomerWhenItsRateFalls(String mechanism) {
    writeFile("rate.csv", "time,mbps\n2020-01-01T00:00:00Z,500\n2020-01-01T00:30:00Z,50\n");
    RunFixture run =
        RunFixture.of(
            tempDirectory,
            SampleNetworks.BOTTLENECK + "customers: [{name: c, from: A, to: B, series: rate.csv}]",
            "market.mechanism=" + mechanism,
            "control.policy=fixed");
    assertThat(run.getSummary().servedShare()).isBetween(0.496, 0.5);
  }
}
