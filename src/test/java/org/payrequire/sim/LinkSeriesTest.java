package org.payrequire.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.payrequire.io.InputException;
import org.payrequire.records.RunFile;
import org.payrequire.scenario.Scenario;
import org.payrequire.scenario.reader.ScenarioLoader;

/** Tests links whose delay follows a series, and the checks of a delay model against counters. */
class LinkSeriesTest {
  private static final String SCENARIO =
      """
      step: 10 s
      topology:
        links:
          - {from: B, to: A, delay: {series: drive.csv, column: delay_ms}, counters: drive.csv}
      customers:
        - {name: forward, from: B, to: A, rate: 1 Mbit/s, grade: 1}
        - {name: backward, from: A, to: B, rate: 1 Mbit/s, grade: 1}
      """;
  private static final String MODEL =
      Path.of("scenarios/lte-uplink-delay.model").toAbsolutePath().toString();

  @TempDir Path directory;

  @BeforeEach
  void writeDrive() throws IOException {
    writeRows(
        "time,delay_ms,back_us/1700000000,20,5000/1700000010,300,6000/1700000020,,7000/1700000030,40,8000");
  }

  private void writeRows(String rows) throws IOException {
    Files.writeString(directory.resolve("drive.csv"), rows.replace('/', '\n'));
  }

  private Scenario parseScenario(String... overrides) {
    return ScenarioLoader.parse(SCENARIO, directory, List.of(overrides));
  }

  private static List<Long> listDelaysMs(RunFixture run, String customer) {
    return run.readRows(RunFile.CUSTOMERS).stream()
        .filter(row -> row.get("customer").equals(customer))
        .map(row -> Math.round(Double.parseDouble(row.get("delay_ms"))))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "best-effort",
        "ospf",
        "diffserv",
        "mpls-te",
        "sdn",
        "fixed",
        "reactive",
        "predictive"
      })
  void eachDirectionPlaysItsSeries(String policy) {
    RunFixture run =
        RunFixture.of(
            directory,
            SCENARIO,
            "record=steps",
            "control.policy=" + policy,
            "topology.links.0.reverse.delay={series: drive.csv, column: back_us}");
    assertThat(listDelaysMs(run, "forward")).containsExactly(20L, 300L, 300L, 40L);
    assertThat(listDelaysMs(run, "backward")).containsExactly(5L, 6L, 7L, 8L);
  }

  @Test
  void constantDelayReplacesSeriesInResolvedScenarioAndByEvent() {
    RunFixture first =
        RunFixture.of(
            directory,
            SCENARIO,
            "record=steps",
            "topology.links.0.reverse.delay=0 ms",
            "events=[{at: 20 s, link: [A, B], set: {delay: 9 ms}}]");
    Scenario resolved = ScenarioLoader.read(first.directory(), List.of());
    RunFixture second = RunFixture.of(directory, resolved, AgentRuntime.DIRECT);
    assertThat(listDelaysMs(second, "forward")).containsExactly(20L, 300L, 9L, 9L);
    assertThat(listDelaysMs(second, "backward")).containsExactly(0L, 0L, 9L, 9L);
  }

  @Test
  void playsUnsortedRowsOfUnevenSubSecondSpacing() throws IOException {
    writeRows(
        "time;delay_ms/2024-03-01 10:00:00.900;3,5/2024-03-01 10:00:00.000;1,5/2024-03-01 10:00:00.250;2,5");
    RunFixture run =
        RunFixture.of(
            directory, SCENARIO, "record=steps", "step=250 ms", "control.policy=best-effort");
    assertThat(listDelaysMs(run, "forward")).containsExactly(2L, 3L, 3L, 3L, 4L);
    assertThat(run.result().overview().durationS()).isCloseTo(1.15, within(1e-9));
  }

  @Test
  void warnsAboutGapsSkippedRowsAndUntypicalStart() throws IOException {
    writeRows("time,delay_ms/1700000000,900/1700000001,20/1700000002,20/1700000100,20");
    assertThat(String.join("\n", parseScenario().warnings()))
        .contains("gaps of up to 98 s", "'step: 1 s' plays all", "begins at a delay of 900 ms");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      duration=41 s                               | write at most 40 s
      topology.links.0.delay.series=absent.csv    | no such file
      topology.links.0.counters=absent.csv        | no such file
      topology.links.0.delay.column=delay_m       | no column 'delay_m'
      topology.links.0.delay.unit=s               | is in ms, but the link says 'unit: s'
      topology.links.0.delay.column=time          | has no unit
      control.delay_model=absent.json             | no such file
      control.delay_model=MODEL                   | the model reads 'prb_percent', which is not a column of
      link_defaults.delay={series: drive.csv}     | write a single value
      events=[{at: 1 s, link: [A, B], set: {delay: {series: drive.csv}}}] | write a single value
      """)
  void rejectsInvalidKey(String override, String expected) {
    assertThatThrownBy(() -> parseScenario(override.replace("MODEL", MODEL)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      time,delay_ms/1700000000,20/1700000000,30   | line 2 has the same time
      time,delay_ms/1700000000,20/1700000060,-1   | write a delay from 0 to 1 h
      time,delay_ms/1700000000,20/1700000060,slow | holds 'slow'
      time,delay_ms/1700000000,/1700000060,       | has no value
      users,delay_ms/3,20/4,30                    | no column 'time'
      """)
  void rejectsInvalidTable(String rows, String expected) throws IOException {
    writeRows(rows);
    assertThatThrownBy(this::parseScenario)
        .isInstanceOf(InputException.class)
        .hasMessageContaining(expected);
  }
}
