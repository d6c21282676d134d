package org.payrequire.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.payrequire.SharedData;
import org.payrequire.TempDirectoryTestBase;
import org.payrequire.api.SimulationSession;
import org.payrequire.records.RunFile;
import org.payrequire.records.Summary;
import org.payrequire.scenario.Scenario;
import org.payrequire.scenario.reader.ScenarioLoader;

/** Tests the served shares that the agents must reach on tight and on real networks. */
class ServedShareTargetTest extends TempDirectoryTestBase {
  private static void assertConvergesWithAllServed(RunFixture run) {
    List<Double> shares = run.result().overview().servedShares();
    assertThat(shares.subList(48, 60)).allMatch(share -> share >= 0.99);
    assertThat(run.getSummary().keptShare()).isGreaterThan(0.999);
    assertThat(run.readRows(RunFile.ROUTES)).allMatch(row -> RunFixture.getTimeS(row) < 480);
  }

  @ParameterizedTest
  @CsvSource({"1, 15, 120", "2, 15, 120", "3, 20, 160", "4, 35, 400", "5, 15, 120", "6, 25, 200"})
  void admitsAllCustomersOfGeneratedTightNetwork(long seed, int routerCount, int customerCount) {
    String yaml = new TightNetworkGenerator(seed, routerCount, customerCount, 0.9, false).toYaml();
    assertThat(
            RunFixture.of(tempDirectory, yaml, "control.policy=best-effort")
                .getSummary()
                .servedShare())
        .isLessThan(0.8);
    assertConvergesWithAllServed(RunFixture.of(tempDirectory, yaml));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tight-small.yaml", "tight-large.yaml"})
  void admitsAllCustomersOfSharedTightNetwork(String name) {
    Scenario scenario =
        ScenarioLoader.read(SharedData.requireFile("cases/" + name), List.of("record=changes"));
    assertConvergesWithAllServed(RunFixture.of(tempDirectory, scenario, AgentRuntime.DIRECT));
  }

  @ParameterizedTest
  @CsvSource({"3, 0.99", "5, 0.97"})
  void servesADayOfGeant(int scale, double share) {
    String yaml =
        """
        topology: '%s'
        customers: [{matrix: '%s', scale: %d, grade: 4}]
        start: 2005-04-21T00:00:00Z
        duration: 1 d
        step: 1 min
        record: summary
        """
            .formatted(
                SharedData.requireFile("data/topologies/geant-2005.gml").toAbsolutePath(),
                SharedData.requireFile("data/traffic/geant-2005.csv.gz").toAbsolutePath(),
                scale);
    Summary summary = RunFixture.of(tempDirectory, yaml).getSummary();
    assertThat(summary.servedShare()).isGreaterThanOrEqualTo(share);
    assertThat(summary.loops()).isZero();
  }

  static Stream<Path> bundledScenarios() {
    return Stream.concat(
        Stream.of(new File("scenarios").listFiles((parent, name) -> name.endsWith(".yaml")))
            .map(File::toPath)
            .sorted(),
        Stream.of(Path.of("src/archive/lib/warm-up.yaml")));
  }

  @ParameterizedTest
  @MethodSource
  void bundledScenarios(Path file) {
    RunResult result =
        SimulationSession.run(ScenarioLoader.read(file, List.of()), AgentRuntime.DIRECT);
    assertThat(result.checks()).isNotEmpty();
    assertThat(result.getFailures()).isEmpty();
  }
}
