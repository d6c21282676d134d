package org.payrequire.cli.ml;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.payrequire.CommandResult;
import org.payrequire.SharedData;
import org.payrequire.io.json.Json;
import org.payrequire.quality.Graders;
import org.payrequire.units.Grade;
import org.payrequire.units.Measures;

class QualityCommandTest {
  private static final String HEADER = "delay_ms,bandwidth_mbps,loss,jitter_ms,grade\n";

  @TempDir Path directory;

  private Path writeFile(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  private Path writeSamples(int count) throws IOException {
    return writeFile(
        "samples.csv", CommandResult.execute("quality", "sample", "--count", count).out());
  }

  /** Runs a {@code quality} subcommand with space-separated {@code options}. */
  private static CommandResult runQuality(String command, Path input, Path out, String options) {
    List<Object> args = new ArrayList<>(List.of("quality", command, input, "--out", out));
    args.addAll(options.isEmpty() ? List.of() : List.of(options.split(" ")));
    return CommandResult.execute(args.toArray());
  }

  private JsonNode runAndReadSummary(String command, Path input, String options) {
    CommandResult result = runQuality(command, input, directory.resolve("out"), options);
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(directory.resolve("out/report.html")).isNotEmptyFile();
    return Json.read(directory.resolve("out/summary.json"), JsonNode.class);
  }

  @Test
  void gradeCopiesEachRowAndAddsItsGrade() throws IOException {
    Path table =
        writeFile(
            "lines.csv",
            "Site;Delay_ms;bandwidth_mbps;loss;jitter_ms;x;predicted\n=1+1;400,5;100;0;0;-3;9\n010;10;2;0 %;1;;9\n");

    assertThat(CommandResult.execute("quality", "grade", table).out())
        .isEqualTo(
            "Site,Delay_ms,bandwidth_mbps,loss,jitter_ms,x,predicted\n'=1+1,400.5,100,0,0,-3,2\n010,10,2,0 %,1,,3\n");
  }

  @Test
  void gradeCombinesPingAndIperfAndNamesLimitingMeasure() throws IOException {
    Path ping =
        writeFile(
            "ping.txt",
            "9 packets transmitted, 9 received\nrtt min/avg/max/mdev = 19/20/21/1 ms\n");
    Path iperf =
        writeFile("iperf.json", "{\"end\": {\"sum_received\": {\"bits_per_second\": 2e6}}}");

    assertThat(CommandResult.execute("quality", "grade", ping, iperf).out())
        .startsWith("grade 3, held down by bandwidth: about 3.")
        .doesNotContain("not measured");
    assertThat(CommandResult.execute("quality", "grade", ping, "--json").out())
        .contains("\"grade\": 5", "\"bandwidth_mbps\": null");
  }

  @Test
  void trainsModelOnCustomColumnsUnitsAndScale() throws IOException {
    StringBuilder ratings = new StringBuilder("lag,rate,lost,jitter_ms,stars\n");
    IntStream.range(1, 60).forEach(i -> ratings.append(i / 100.0 + ",5000,0,1," + i / 20 + "\n"));
    Path model = directory.resolve("model.json");

    CommandResult trained =
        runQuality(
            "train",
            writeFile("ratings.csv", ratings.toString()),
            model,
            "--delay lag:s --bandwidth rate:kbit/s --loss lost:% --target stars --scale 2..0");

    assertThat(trained.err()).contains("'rate' never varies");
    assertThat(
            CommandResult.execute(
                    "quality",
                    "grade",
                    writeFile("new.csv", "lag,rate,lost,jitter_ms\n0.3,1,0,1\n"),
                    "--model",
                    model)
                .out())
        .endsWith(",1\n");
    assertThat(
            CommandResult.execute(
                    "quality",
                    "grade",
                    writeFile("usual.csv", HEADER + "550,1,0,1,\n"),
                    "--model",
                    model)
                .out())
        .endsWith(",2\n");
    assertThat(Graders.named(model.toString()).grade(new Measures(50, 5, 0, 1)))
        .isEqualTo(Grade.FIVE);
    assertThat(Graders.named(model.toString()).grade(new Measures(1e6, 5, 0, 1)))
        .isEqualTo(Grade.ONE);
  }

  @ParameterizedTest
  @CsvSource({"--method ga --epochs 30", "--method evolution --epochs 30", "--steps 200"})
  void seedDeterminesModel(String options) throws IOException {
    List<String> models = new ArrayList<>();
    for (int seed : new int[] {1, 1, 2}) {
      runQuality(
          "train", writeSamples(50), directory.resolve("model.json"), options + " --seed " + seed);
      models.add(
          Json.read(directory.resolve("model.json"), JsonNode.class).get("network").toString());
    }

    assertThat(models.get(0)).isEqualTo(models.get(1)).isNotEqualTo(models.get(2));
  }

  @Test
  void evaluateTestsEveryRowOnceBesideTheBaselines() throws IOException {
    JsonNode summary =
        runAndReadSummary(
            "evaluate", writeSamples(100), "--method ga --population 60 --epochs 300 --folds 4");

    int[][] confusion = Json.MAPPER.convertValue(summary.get("confusion"), int[][].class);
    assertThat(List.of(confusion)).hasSize(5).allMatch(row -> IntStream.of(row).sum() == 20);
    assertThat(summary.get("accuracy").asDouble())
        .isEqualTo(IntStream.range(0, 5).map(i -> confusion[i][i]).sum() / 100.0)
        .isGreaterThan(0.4);
    assertThat(summary.get("baselines").findValuesAsText("method"))
        .containsExactly(
            "majority", "table", "knn", "tree", "backpropagation", "voting", "stacking");
    assertThat(summary.at("/baselines/0/accuracy").asDouble()).isEqualTo(0.2);
    assertThat(directory.resolve("out/report.html"))
        .content()
        .contains("Confusion matrix", "Fitness by epoch", "Grade map");
  }

  @Test
  void evaluateRecordsOnlyTheSettingsOfEvolution() throws IOException {
    Path samples = writeSamples(100);
    JsonNode summary =
        runAndReadSummary("evaluate", samples, "--method evolution --epochs 60 --folds 2");

    assertThat(summary.get("accuracy").asDouble()).isGreaterThan(0.6);
    assertThat(summary.at("/training/search")).hasToString("{\"population\":64,\"epochs\":60}");
    assertThat(directory.resolve("out/report.html"))
        .content()
        .contains("Fitness by epoch")
        .doesNotContain("--crossover");
    assertThat(runQuality("grid", samples, directory.resolve("grid"), "--method evolution").err())
        .contains("use --method ga or hybrid");
  }

  @Test
  void randomRatingsScoreNoBetterThanChance() throws IOException {
    StringBuilder noise = new StringBuilder("x,grade\n");
    new SplittableRandom(1)
        .ints(200, 0, 2_000_000)
        .forEach(i -> noise.append(i / 2 + "," + (1 + i % 2) + "\n"));

    JsonNode summary =
        runAndReadSummary(
            "evaluate",
            writeFile("noise.csv", noise.toString()),
            "--inputs x --folds 2 --steps 100");

    assertThat(summary.findValues("accuracy"))
        .hasSize(7)
        .allMatch(accuracy -> accuracy.asDouble() < 0.62);
  }

  @Test
  void referenceModelAgreesWithItsOwnSamples() throws IOException {
    assertThat(
            runAndReadSummary("evaluate", writeSamples(200), "--model reference")
                .get("accuracy")
                .asDouble())
        .isEqualTo(1);
  }

  @Test
  void beatsAPlainNetworkOnViewersRatings() {
    JsonNode summary =
        runAndReadSummary(
            "evaluate",
            SharedData.requireFile("data/quality/lissi_video.csv"),
            "--inputs bandwidth,delay,jitter,loss_pct --target mos");

    assertThat(summary.get("accuracy").asDouble()).isGreaterThan(0.57);
  }

  @Test
  void gridVariesOnlyUnspecifiedHyperparameters() throws IOException {
    String fixed = "--hidden 3 --population 6 --epochs 2 --folds 2";

    assertThat(runAndReadSummary("grid", writeSamples(20), fixed).get("variants").asInt())
        .isEqualTo(1 + 2 + 2 + 2 + 1);
    assertThat(
            runAndReadSummary("grid", writeSamples(20), fixed + " --crossed")
                .get("variants")
                .asInt())
        .isEqualTo(3 * 3);
    assertThat(directory.resolve("out/grid.csv"))
        .content()
        .hasLineCount(10)
        .contains("\n3,6,2,arithmetic,3,tournament,1,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,2,0,1,1 3,fast,0,1,2 | ''                | bad.csv:3: column 'bandwidth_mbps' holds 'fast'
          1,,0,1,1 3,4,0,1,NA    | ''                | no rows below the header that have every value
          1,2,0,1,3 3,4,0,1,3    | ''                | one class only
          1,2,5,1,1 3,4,0,1,2    | ''                | for percentages add --loss
          -1,2,0,1,1 3,4,0,1,2   | ''                | delay must not be negative
          1,2,0,1,1 3,4,0,1,6    | ''                | outside the scale 1..5
          ''                     | ''                | no rows
          1,2,0,1,1 3,4,0,1,2    | --target mos      | no column 'mos'
          1,2,0,1,1 3,4,0,1,2    | --inputs grade    | both an input and the rating
          1,2,0,1,1 3,4,0,1,2    | --delay lag       | names no unit of delay
          1,2,0,1,1 3,4,0,1,2    | --hidden 0        | from 1 to 1000
          1,2,0,1,1 3,4,0,1,2    | ''                | 2 samples cannot fill 10 folds
          1,2,0,1,1 3,4,0,1,2    | --method evolution --hidden 3 | from 4 to 796
          1,2,0,1,1 3,4,0,1,2    | --method evolution --steps 9 | --steps does not apply
          1,2,0,1,1 3,4,0,1,2    | --model x.json    | neither a grader nor a file
          1,2,0,1,1 3,4,0,1,2    | --model table --epochs 3 | --epochs is for training
          """)
  void rejectsInvalidInputBeforeWriting(String rows, String options, String message)
      throws IOException {
    CommandResult result =
        runQuality(
            "evaluate",
            writeFile("bad.csv", HEADER + rows.replace(' ', '\n')),
            directory.resolve("out"),
            options);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message);
    assertThat(directory.resolve("out")).doesNotExist();
  }

  @Test
  void neverOverwritesSamplesWithModel() throws IOException {
    Path samples = writeSamples(10);

    assertThat(runQuality("train", samples, samples, "").status()).isEqualTo(2);
    assertThat(samples).content().startsWith(HEADER);
  }
}
