package org.payrequire.sim;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.payrequire.TempDirectoryTestBase;
import org.payrequire.records.RunDirectory;
import org.payrequire.report.trace.CustomerExplainer;
import org.payrequire.scenario.Scenario;
import org.payrequire.scenario.reader.ScenarioLoader;

/** The reference judge gives grade 5 up to 68 ms, grade 4 up to 145 ms and grade 3 up to 315 ms. */
class LinkGradeTest extends TempDirectoryTestBase {
  private static final String IGNORED = "control.link_grades=ignored";
  private static final String TWO_ROUTES =
      """
      duration: 10 min
      control: {policy: reactive, grader: reference}
      link_defaults: {capacity: 100 Mbit/s, delay: 10 ms}
      topology: {links: [{from: A, to: M}, {from: M, to: B}, {from: A, to: C, delay: 30 ms}, {from: C, to: B}]}
      """;
  private static final String SLOWING_LINK =
      TWO_ROUTES
          + """
          customers:
            - {name: near, from: A, to: B, rate: 10 Mbit/s, grade: 4}
            - {name: far, from: A, to: B, rate: 10 Mbit/s, grade: 3}
          events:
            - {at: 2 min, link: [M, B], set: {delay: 90 ms}}
            - {at: 4 min, link: [M, B], set: {delay: 170 ms}}
          """;

  @Test
  void fallMovesOnlyTheContractWithoutASpareGrade() {
    RunFixture run = RunFixture.of(tempDirectory, SLOWING_LINK);
    assertThat(run.getStateAt(180, "near")).isEqualTo("sold 5 A>C>B");
    assertThat(run.getStateAt(180, "far")).isEqualTo("sold 4 A>M>B");
    assertThat(run.getStateAt(300, "far")).isEqualTo("sold 5 A>C>B");
    assertThat(run.getSummary().keptShare()).isEqualTo(1);
    assertThat(run.readMessages("LinkChange"))
        .map(LinkGradeTest::describeGrades)
        .contains("M>B 5 4", "M>B 4 3");
  }

  private static String describeGrades(JsonNode message) {
    JsonNode change = message.get("content");
    return "%s %s %s"
        .formatted(change.get("port").asText(), change.get("previous_grade"), change.get("grade"));
  }

  @Test
  void withoutLinkGradesTheContractStaysUntilItsSlaIsViolated() {
    RunFixture run = RunFixture.of(tempDirectory, SLOWING_LINK, IGNORED);
    assertThat(run.getStateAt(180, "near")).isEqualTo("sold 4 A>M>B");
    assertThat(run.getStateAt(245, "near")).isEqualTo("sold 3 A>M>B");
  }

  @Test
  void whyNamesTheMeasurementTheGradeAndTheRule() {
    RunFixture run = RunFixture.of(tempDirectory, SLOWING_LINK, "control.noise=0");
    var explainer = new CustomerExplainer(RunDirectory.open(run.directory()), "near", null);
    assertThat(String.join("\n", explainer.explainService()))
        .contains("from monitor/M: M>B has 90.1 ms delay, 0 % loss and 100 Mbit/s for contracts")
        .contains("its grade falls from 5 to 4. The new rule at A forwards it to C.");
  }

  @Test
  void linkThatBackgroundTrafficFillsIsRefusedForItsGradeUntilThatRises() {
    RunFixture run =
        RunFixture.of(
            tempDirectory,
            TWO_ROUTES
                + """
                traffic:
                  - {from: M, to: B, rate: 120 Mbit/s, end: 5 min}
                  - {from: C, to: B, rate: 120 Mbit/s}
                customers: [{name: c, from: A, to: B, rate: 10 Mbit/s, grade: 4, start: 1 min}]
                """);
    assertThat(run.readMessages("Refusal"))
        .extracting(message -> message.at("/content/reason").asText())
        .containsExactly("no-grade", "no-grade");
    assertThat(run.getStateAt(320, "c")).isEqualTo("sold 5 A>M>B");
  }

  @ParameterizedTest
  @CsvSource({"control.grader=table", "control.path_grade=weakest-link", IGNORED})
  void rainFadeLeavesMoreUnservedWithoutEachPart(String override) {
    assertThat(computeUnservedShare(override)).isGreaterThan(1.2 * computeUnservedShare());
  }

  private double computeUnservedShare(String... overrides) {
    Scenario scenario = ScenarioLoader.read(Path.of("rain-fade"), List.of(overrides));
    return 1
        - RunFixture.of(tempDirectory, scenario, AgentRuntime.DIRECT).getSummary().servedShare();
  }

  @Test
  void weakestLinkSellsAPathWhoseLinksAreGoodOnlyOneByOne() {
    String yaml =
        """
        duration: 1 min
        link_defaults: {delay: 50 ms}
        topology: {links: [{from: A, to: M}, {from: M, to: B}]}
        customers: [{name: c, from: A, to: B, rate: 10 Mbit/s, grade: 5}]
        """;
    assertThat(RunFixture.of(tempDirectory, yaml).getStateAt(60, "c")).startsWith("refused");
    RunFixture run = RunFixture.of(tempDirectory, yaml, "control.path_grade=weakest-link");
    assertThat(run.getStateAt(60, "c")).isEqualTo("sold 4 A>M>B");
    assertThat(run.findCustomerRow(60, "c")).containsEntry("grade_believed", "5");
  }
}
