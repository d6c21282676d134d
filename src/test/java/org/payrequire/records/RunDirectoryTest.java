package org.payrequire.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.payrequire.SampleRuns;
import org.payrequire.TempDirectoryTestBase;
import org.payrequire.records.row.MessageRow;

class RunDirectoryTest extends TempDirectoryTestBase {
  private static void readAll(Path run) {
    RunDirectory records = RunDirectory.open(run);
    records.forEachCustomerRow(name -> true, row -> {});
    records.forEachPathRow(name -> true, row -> {});
    records.forEachIngressRow(name -> true, row -> {});
    records.forEachRuleRow(name -> true, row -> {});
    records.forEachLedgerRow(name -> true, row -> {});
    records.forEachLinkRow(row -> {});
    records.forEachForecastRow(row -> {});
    records.forEachLevelRow(row -> {});
    try (MessageLogReader messages = records.openMessages()) {
      messages.readFromId(1, row -> true);
    }
  }

  @ParameterizedTest
  @EnumSource(RunFile.class)
  void namesMissingTruncatedOrCorruptFile(RunFile runFile) throws IOException {
    Path run = SampleRuns.runDailyPeak(tempDirectory);
    Path file = runFile.resolveIn(run);
    String content = Files.readString(file);
    int lastLineStart = content.lastIndexOf('\n', content.length() - 2) + 1;
    for (String corruptContent :
        List.of(
            "",
            "{}\n",
            content.substring(0, lastLineStart),
            content.substring(0, content.length() - 3),
            content.substring(0, lastLineStart) + "?" + content.substring(lastLineStart))) {
      Files.writeString(file, corruptContent);
      assertInputError(() -> readAll(run)).startsWith(file.toString());
    }
    Files.delete(file);
    assertInputError(() -> readAll(run)).startsWith(file.toString());
  }

  @Test
  void reportsGapInMessageIds() throws IOException {
    Path run = SampleRuns.runScenario(tempDirectory, SampleRuns.DETOUR);
    List<String> lines = new ArrayList<>(Files.readAllLines(RunFile.MESSAGES.resolveIn(run)));
    lines.remove(3);
    Files.write(RunFile.MESSAGES.resolveIn(run), lines);
    assertInputError(() -> readAll(run)).contains("messages.jsonl", "message 4 is missing");
  }

  @Test
  void rejectsNewerFormat() throws IOException {
    Path summary =
        RunFile.SUMMARY.resolveIn(SampleRuns.runScenario(tempDirectory, SampleRuns.DETOUR));
    Files.writeString(summary, Files.readString(summary).replace("\"format\": 2", "\"format\": 3"));
    assertInputError(() -> readAll(summary.getParent())).contains("summary.json", "has format 3");
  }

  @Test
  void suggestsRecordingLevelForSummaryOnlyRun() {
    Path run = SampleRuns.runScenario(tempDirectory, SampleRuns.DETOUR, "record=summary");
    assertThat(RunDirectory.readSummary(run).customers()).isEqualTo(2);
    assertInputError(() -> RunDirectory.open(run)).contains("--set record=changes");
  }

  @Test
  void parsesRouterNamesContainingPathSeparator() {
    Set<List<String>> paths = new HashSet<>();
    RunDirectory.open(
            SampleRuns.runScenario(tempDirectory, SampleRuns.createScenarioWithSpecialNames()))
        .forEachCustomerRow(SampleRuns.CUSTOMER::equals, row -> paths.add(row.path()));
    List<String> names = SampleRuns.ROUTERS;
    assertThat(paths)
        .contains(names.subList(0, 2), List.of(names.get(0), names.get(2), names.get(1)));
  }

  @Test
  void binarySearchMatchesLinearScan() {
    try (MessageLogReader file =
        RunDirectory.open(SampleRuns.runManyCustomers(tempDirectory, 60)).openMessages()) {
      List<MessageRow> messages = new ArrayList<>();
      file.readFromId(1, messages::add);
      assertThat(messages).hasSizeGreaterThan(500);
      for (MessageRow row : messages) {
        assertThat(file.readMessage(row.id())).isEqualTo(row);
        assertThat(file.findFirstIdFrom(row.sentNs()))
            .isEqualTo(
                1 + messages.stream().filter(other -> other.sentNs() < row.sentNs()).count());
      }
    }
  }
}
