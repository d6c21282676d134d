package org.payrequire.sim;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.payrequire.delay.DelayMethod;
import org.payrequire.delay.DelayModel;
import org.payrequire.delay.DelayModelFile;
import org.payrequire.records.RunDirectory;
import org.payrequire.records.RunFile;
import org.payrequire.report.trace.CustomerExplainer;
import org.payrequire.scenario.reader.ScenarioLoader;
import org.payrequire.traffic.generator.CellTraceGenerator;
import org.payrequire.traffic.generator.ServiceTrafficGenerator;
import org.payrequire.traffic.series.SeriesFile;
import org.payrequire.units.Seed;
import org.payrequire.units.Time;

/** Tests the delay model in the control loop, on the bundled scenario {@code lte-uplink}. */
class DelayPredictionTest {
  private static final Path DRIVE = Path.of("scenarios/lte-uplink-drive.csv");

  @TempDir Path directory;

  private RunFixture runScenario(String... overrides) {
    return RunFixture.of(
        directory,
        ScenarioLoader.read(Path.of("lte-uplink"), List.of(overrides)),
        AgentRuntime.DIRECT);
  }

  private static double getUnservedShare(RunFixture run) {
    return 1 - run.getSummary().servedShare();
  }

  @Test
  void modelHalvesUnservedTimeAndContractsReturnToTheCell() {
    RunFixture run = runScenario();
    assertThat(
            List.of(
                "control.policy=reactive",
                "control.delay_model=none",
                "events=[{at: 0 s, fail: [Site, Cell]}]"))
        .allSatisfy(
            override ->
                assertThat(getUnservedShare(runScenario(override)))
                    .isGreaterThan(2 * getUnservedShare(run)));
    assertThat(run.readRows(RunFile.PATHS))
        .filteredOn(
            row -> row.get("customer").equals("camera-1") && row.get("path").contains("Cell"))
        .hasSizeGreaterThan(5);
    var explainer =
        new CustomerExplainer(RunDirectory.open(run.directory()), "camera-1", Time.parse("20 min"));
    assertThat(String.join("\n", explainer.explainService()))
        .contains("from predictor: the delay model forecasts up to");
  }

  @Test
  void modelThatAlwaysForecastsAnOutageCostsLittle() throws IOException {
    DelayModel model = DelayModelFile.read(Path.of("scenarios/lte-uplink-delay.model"));
    var target = new DelayModel.Target("delay_ms", 800, 1, 0, 800);
    Path file = directory.resolve("constant.json");
    DelayModelFile.write(
        file,
        new DelayModel(
            model.format(), DelayMethod.MEAN, target, 800, 20, model.inputs(), List.of()));
    assertThat(getUnservedShare(runScenario("control.delay_model=" + file)))
        .isLessThan(1.1 * getUnservedShare(runScenario("control.delay_model=none")));
  }

  @Test
  void messagesDoNotDependOnLaterRows() throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(DRIVE));
    // The rows from 600 s on.
    lines.subList(61, lines.size()).replaceAll(line -> line.replaceFirst(",.*", ",99,100,3,900"));
    Path changed = Files.write(directory.resolve("changed.csv"), lines);
    RunFixture expected = runScenario();
    RunFixture actual =
        runScenario(
            "topology.links.0.counters=" + changed, "topology.links.0.delay.series=" + changed);
    assertThat(listMessagesBefore(actual, 610)).isEqualTo(listMessagesBefore(expected, 610));
    assertThat(listMessagesBefore(actual, 611)).isNotEqualTo(listMessagesBefore(expected, 611));
    assertThat(actual.readMessages("RadioReport").get(0).at("/content/counters").fieldNames())
        .toIterable()
        .containsExactly("prb_percent", "sinr_db", "users");
  }

  private static List<JsonNode> listMessagesBefore(RunFixture run, double timeS) {
    return run.readMessages().stream()
        .filter(message -> message.required("sent_s").asDouble() < timeS)
        .toList();
  }

  @Test
  void xKeepsTheBundledInputs() {
    assertThat(runScenario("record=summary").directory().resolve("scenario.yaml"))
        .content()
        .contains("inputs/lte-uplink-drive.csv", "inputs/lte-uplink-delay.model");
  }

  @Test
  void bundledDriveIsTheGeneratorsOutput() {
    StringWriter text = new StringWriter();
    SeriesFile.write(
        text,
        CellTraceGenerator.generate(
            new Seed(1), ServiceTrafficGenerator.DEFAULT_START, Time.parse("2 h")));
    assertThat(DRIVE).hasContent(text.toString());
  }
}
