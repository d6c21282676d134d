package org.payrequire.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.payrequire.experiment.StudyFixtures.readColumn;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.payrequire.CommandResult;
import org.payrequire.TempDirectoryTestBase;
import org.payrequire.io.ProgressListener;
import org.payrequire.io.WorkerPool;
import org.payrequire.io.json.Json;
import org.payrequire.io.output.OutputTarget;
import org.payrequire.records.Summary;

class SweepTest extends TempDirectoryTestBase {
  private static final String STUDY =
      "{scenario: base.yaml, seeds: 3, vary: {control.policy: [fixed, reactive]}}";

  private Path out;
  private Path runs;

  @BeforeEach
  void writeBase() {
    writeFile("base.yaml", StudyFixtures.BASE);
    out = tempDirectory.resolve("out");
    runs = out.resolve("runs.csv");
  }

  private CommandResult runSweep(String study) {
    return CommandResult.execute("sweep", writeFile("study.yaml", study), "--out", out);
  }

  @Test
  void nestedKeyOverridesItsParent() {
    runSweep(
        "{scenario: base.yaml, vary: {control.policy: [best-effort, fixed], control: [{noise: 1 %}]}}");
    assertThat(readColumn(runs, "messages").get(0)).isEqualTo("0");

    runSweep(
        "{scenario: base.yaml, set: {control.policy: best-effort}, vary: {control: [{noise: 2 %}]}}");
    assertThat(readColumn(runs, "messages")).containsExactly("0");
  }

  @Test
  void rowMatchesSingleRunWithSameValuesAndSeed() {
    assertThat(runSweep(STUDY).status()).isZero();

    Path singleRun = tempDirectory.resolve("one");
    CommandResult.execute(
        "run",
        tempDirectory.resolve("base.yaml"),
        "--seed",
        2,
        "--set",
        "control.policy=reactive",
        "--out",
        singleRun);
    Summary summary = Json.read(singleRun.resolve("summary.json"), Summary.class);
    assertThat(readColumn(runs, "seed")).containsExactly("1", "2", "3", "1", "2", "3");
    assertThat(readColumn(runs, "fingerprint").subList(0, 3)).doesNotHaveDuplicates();
    assertThat(StudyFixtures.readRows(runs).get(4))
        .containsEntry("control.policy", "reactive")
        .containsEntry("fingerprint", summary.fingerprint())
        .containsEntry("served_share", Double.toString(summary.servedShare()));
  }

  @Test
  void variesPairedKeysTogetherAndCrossesOtherFactors() {
    writeFile("nets/ring.csv", "from,to\nA,B\nB,C\nC,D\nD,A\n");
    writeFile("scenarios/base.yaml", StudyFixtures.BASE);
    runSweep(
        """
        scenario: scenarios/base.yaml
        seeds: [7]
        pair:
          topology: [nets/ring.csv, {links: [{from: A, to: B}]}]
          customers.0.generate: [3, 5]
        vary:
          control.policy: [best-effort, fixed]
        """);

    assertThat(readColumn(runs, "routers")).containsExactly("4", "4", "2", "2");
    assertThat(readColumn(runs, "customers")).containsExactly("3", "3", "5", "5");
    assertThat(readColumn(runs, "control.policy"))
        .containsExactly("best-effort", "fixed", "best-effort", "fixed");
    assertThat(readColumn(runs, "seed")).containsOnly("7");
  }

  @Test
  void variesScenarioIncludingBundledOnes() {
    runSweep(
        "{scenario: [base.yaml, nsfnet], set: {duration: 1 min, control.policy: best-effort}}");

    assertThat(readColumn(runs, "scenario")).containsExactly("base.yaml", "nsfnet");
    assertThat(readColumn(runs, "routers")).containsExactly("3", "14");
  }

  @Test
  void addsSuffixToKeyThatIsAlsoMeasure() {
    runSweep("{scenario: base.yaml, vary: {customers: [[{generate: 2}]]}}");

    assertThat(StudyFixtures.readRows(runs).get(0))
        .containsEntry("customers", "2")
        .containsEntry("customers_value", "[{generate: 2}]");
  }

  @Test
  void outputIsIndependentOfThreadCount() {
    Path study = writeFile("study.yaml", STUDY);
    Path other = tempDirectory.resolve("other");
    CommandResult.execute("sweep", study, "--out", out, "--jobs", 1);
    CommandResult.execute("sweep", study, "--out", other, "--jobs", 5);

    for (String name : List.of("runs.csv", "means.csv", "summary.json", ".journal")) {
      assertThat(other.resolve(name)).hasSameBinaryContentAs(out.resolve(name));
    }
  }

  @Test
  void resumesFromTruncatedCheckpointLog() throws IOException {
    runSweep(STUDY);
    String table = Files.readString(runs);
    String checkpointLog = Files.readString(out.resolve(".journal"));

    for (int length = checkpointLog.length() / 4;
        length < checkpointLog.length();
        length += checkpointLog.length() / 5) {
      String truncated = checkpointLog.substring(0, length);
      Files.writeString(out.resolve(".journal"), truncated);
      Files.delete(runs);
      long completeCount = truncated.lines().filter(line -> line.endsWith("\"\"}")).count();

      assertThat(runSweep(STUDY).err()).contains("kept " + completeCount + " finished runs of 6");
      assertThat(runs).hasContent(table);
    }
  }

  @Test
  void reusesResultsWhenSeedsAreAdded() {
    runSweep(STUDY);

    assertThat(runSweep(STUDY.replace("seeds: 3", "seeds: 4")).err())
        .contains("kept 6 finished runs of 8");
  }

  @Test
  void discardsResultsWhenScenarioChanges() {
    runSweep(STUDY);
    writeFile("base.yaml", StudyFixtures.BASE.replace("generate: 12", "generate: 11"));

    assertThat(runSweep(STUDY).err()).doesNotContain("kept");
    assertThat(readColumn(runs, "customers")).containsOnly("11");
  }

  @Test
  void discardsResultsWhenInputFileChanges() {
    String study = "{scenario: base.yaml, set: {topology: net.csv}}";
    writeFile("net.csv", "from,to\nA,B\nB,C\nC,A\n");
    runSweep(study);
    writeFile("net.csv", "from,to\nA,B\nB,C\nC,D\n");

    assertThat(runSweep(study).err()).doesNotContain("kept");
    assertThat(readColumn(runs, "routers")).containsExactly("4");
  }

  @Test
  void failsTrialsWhoseInputChangesDuringSweep() {
    writeFile("net.csv", "from,to\nA,B\n");
    Study study =
        StudyReader.read(
            writeFile("study.yaml", "{scenario: base.yaml, set: {topology: net.csv}}"));
    WorkerPool workerPool = new WorkerPool(1);
    try (Sweep sweep =
        new Sweep(
            SweepPlan.of(study, workerPool, ProgressListener.NONE),
            OutputTarget.of(out, "sweep", false))) {
      writeFile("net.csv", "from,to\nA,B\nB,C\n");

      assertThat(
              sweep
                  .runTrials(TrialExecutor.createLocal(workerPool), ProgressListener.NONE)
                  .describeFailures())
          .singleElement()
          .asString()
          .contains("net.csv: changed during the sweep");
    }
  }

  @Test
  void startsNoThreadsPerTrial() {
    long before = ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
    Path study =
        writeFile("study.yaml", "{scenario: base.yaml, seeds: 200, set: {control.policy: fixed}}");
    CommandResult.execute("sweep", study, "--out", out, "--jobs", 2);

    assertThat(readColumn(runs, "seed")).hasSize(200);
    assertThat(ManagementFactory.getThreadMXBean().getTotalStartedThreadCount() - before)
        .isLessThan(40);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ablation", "load", "mechanisms"})
  void bundledStudyIsValid(String name) {
    Study study = StudyReader.read(Path.of("studies", name + ".yaml"));

    assertThat(SweepPlan.of(study, new WorkerPool(2), ProgressListener.NONE).trials())
        .hasSizeGreaterThan(study.seedCount());
  }

  @Test
  void variedSetChangesOnlyItsOwnKeys() {
    writeFile(
        "sets.yaml", "scenario: link-failure\nvary: {set: [{}, {control.policy: fixed, seed: 5}]}");
    Study study = StudyReader.read(tempDirectory.resolve("sets.yaml"));

    assertThat(study.variants())
        .map(variant -> variant.document().read())
        .extracting(scenario -> scenario.control().policy() + " " + scenario.seed().value())
        .containsExactly("reactive 1", "fixed 5");
  }

  @Test
  void refusesDirectoryWithUnrelatedFiles() {
    writeFile("out/notes.txt", "mine");

    assertThat(runSweep(STUDY).status()).isEqualTo(2);
    assertThat(out.toFile().list()).containsExactly("notes.txt");
  }

  @Test
  void explainsSparkBuildWhenMasterIsGiven() {
    CommandResult result =
        CommandResult.execute("sweep", writeFile("study.yaml", STUDY), "--master", "local[1]");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("mvn -Pspark", "spark-submit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          seed: 3                                        | did you mean 'seeds'?
          seeds: 0                                       | an integer from 1
          seeds: 9000000000                              | would make 9000000000 runs
          vary: {control.polcy: [fixed]}                 | did you mean 'policy'?
          vary: {control.policy: [fixed, reactiv]}       | did you mean 'reactive'?
          vary: {control.policy: [fixed, fixed]}         | listed twice
          vary: {control.policy: []}                     | makes 0 runs
          vary: {control.policy: fixed}                  | write a list
          vary: {control: {policy: [fixed]}}             | write a dotted key
          vary: {control.grader: [oracle]}               | neither a grader nor a file
          vary: {topology: [absent.gml]}                 | absent.gml
          vary: {duration.x: [1]}                        | 'duration' is the single value
          pair: {step: [1 s, 2 s], duration: [1 min]}    | paired lists must have equal length
          pair: [{step: [1 s]}, {step: [2 s]}]           | given values twice
          compare: {by: step}                            | nothing varies
          """)
  void rejectsInvalidStudyWithLineNumberBeforeWriting(String line, String remedy) {
    CommandResult result = runSweep("scenario: base.yaml\n" + line);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("study.yaml:2", remedy);
    assertThat(out).doesNotExist();
  }
}
