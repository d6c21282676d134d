package org.payrequire.sim;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.payrequire.GoldenFile;
import org.payrequire.records.RunFile;
import org.payrequire.scenario.reader.ScenarioLoader;

/** Pins the results of the bundled scenarios under each policy and pricing mechanism. */
class GoldenRunTest {
  @TempDir Path directory;

  @Test
  void bundledScenariosKeepTheirFingerprintsAndRecords() throws IOException {
    List<String> actual = new ArrayList<>();
    for (String scenario :
        List.of(
            "demo",
            "link-failure",
            "lte-uplink",
            "market",
            "pay-and-require",
            "rain-fade",
            "rush-hour")) {
      for (String policy : List.of("best-effort", "fixed", "reactive", "predictive")) {
        for (String mechanism : List.of("posted", "congestion", "auction")) {
          actual.add(describeRun(scenario, policy, mechanism));
        }
      }
      for (String baseline : List.of("ospf", "diffserv", "mpls-te", "sdn")) {
        actual.add(describeRun(scenario, baseline, "posted"));
      }
    }
    GoldenFile.assertMatches("runs.txt", actual);
  }

  /** Returns the run's parameters, its fingerprint and a checksum of the files that it omits. */
  private String describeRun(String scenario, String policy, String mechanism) throws IOException {
    List<String> overrides = List.of("control.policy=" + policy, "market.mechanism=" + mechanism);
    RunFixture run =
        RunFixture.of(
            directory,
            ScenarioLoader.read(Path.of("scenarios", scenario + ".yaml"), overrides),
            AgentRuntime.DIRECT);
    CRC32 checksum = new CRC32();
    for (RunFile table : RunFile.TABLES) {
      checksum.update(Files.readAllBytes(table.resolveIn(run.directory())));
    }
    checksum.update(Files.readAllBytes(RunFile.OVERVIEW.resolveIn(run.directory())));
    return "%s %s %s %s %08x"
        .formatted(
            scenario, policy, mechanism, run.getSummary().fingerprint(), checksum.getValue());
  }
}
