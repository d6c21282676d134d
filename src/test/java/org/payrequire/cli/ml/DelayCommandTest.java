package org.payrequire.cli.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.payrequire.CommandResult;
import org.payrequire.io.json.Json;
import org.payrequire.statistics.Vectors;

class DelayCommandTest {
  private static final Path FORMAT_1 = Path.of("src/test/resources/samples/delay-format-1.json");

  @TempDir Path directory;

  private Path writeTable(String header, int rows, IntFunction<String> row) throws IOException {
    return Files.write(
        directory.resolve("data.csv"),
        Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(row)).toList());
  }

  /** Delay is the square of the load, and 20 more on the slow band. */
  private Path writeCounters() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    return writeTable(
        "load,band,noise,delay",
        200,
        row -> {
          int load = random.nextInt(10);
          boolean slow = random.nextBoolean();
          return load
              + (slow ? ",slow," : ",fast,")
              + random.nextInt(99)
              + ","
              + (load * load + (slow ? 20 : 0));
        });
  }

  private CommandResult runDelay(Path file, String options) {
    return CommandResult.execute(
        Stream.concat(
                Stream.of("delay", file, "--out", directory.resolve("out")),
                Stream.of(options.split(" ")))
            .toArray());
  }

  private JsonNode readSummary() {
    return Json.read(directory.resolve("out/summary.json"), JsonNode.class);
  }

  private double[] readPredictions(int column) throws IOException {
    return Files.readAllLines(directory.resolve("out/predictions.csv")).stream()
        .skip(1)
        .mapToDouble(line -> Double.parseDouble(line.split(",")[column]))
        .toArray();
  }

  @Test
  void autoDropsNoiseAndLearnsFromNumbersAndText() throws IOException {
    assertThat(runDelay(writeCounters(), "--target Delay").status()).isZero();
    assertThat(readSummary().get("predictors"))
        .map(JsonNode::asText)
        .containsExactly("band", "load");
    assertThat(readSummary().get("split").asText()).isEqualTo("random");
    double[] actual = readPredictions(1);
    double squares = StatUtils.sumSq(MathArrays.ebeSubtract(actual, readPredictions(2)));
    assertThat(actual).hasSize(60);
    assertThat(readSummary().get("relative_error").asDouble())
        .isLessThan(0.01)
        .isCloseTo(squares / 60 / StatUtils.populationVariance(actual), within(1e-8));
    assertThat(readSummary().get("wilcoxon")).hasSize(10);
    assertThat(Files.readString(directory.resolve("out/report.html")))
        .contains("RReliefF ranking", "Predicted against actual", "training mean");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "mlp", "svr", "knn"})
  void savedModelReproducesPredictions(String method) throws IOException {
    Path data = writeCounters();
    Path model = directory.resolve("model.json.gz");
    runDelay(data, "--target delay --method " + method + " --save " + model);
    assertThat(readSummary().get("relative_error").asDouble()).isLessThan(0.05);
    int[] rows = Arrays.stream(readPredictions(0)).mapToInt(row -> (int) row - 1).toArray();
    double[] expected = readPredictions(2);
    assertThat(runDelay(data, "--model " + model).status()).isZero();
    assertThat(Vectors.select(readPredictions(2), rows)).containsExactly(expected);
  }

  @Test
  void readsModelFileOfFormatOne() throws IOException {
    Path rows = Files.writeString(directory.resolve("new.csv"), "Band,load\nSLOW,4\nunheard of,\n");
    CommandResult result = runDelay(rows, "--model " + FORMAT_1);
    assertThat(result.err()).contains("'unheard of'", "1 cells of 'load' are empty");
    // Row 1 is encoded as (1, 1), for which the five members predict 2, 1, 3, 4 and 4.
    assertThat(readPredictions(2))
        .containsExactly(
            new double[] {50 + 10 * 0.2 * 14, 50 + 10 * 0.2 * (0.5 + StrictMath.exp(-2))},
            within(1e-4));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "format": 1          | "format": 3          | format 3
      "input": [0, -1, -1] | "input": [7, -1, -1] | damaged
      "low": [1, 0, 0]     | "low": [0, 0, 0]     | damaged
      "sizes": [2, 1]      | "sizes": [2, 2]      | damaged
      "k": 1               | "k": null            | damaged
      "members"            | "m"                  | damaged
      """)
  void rejectsDamagedModel(String original, String damaged, String message) throws IOException {
    Path model =
        Files.writeString(
            directory.resolve("m.json"), Files.readString(FORMAT_1).replace(original, damaged));
    CommandResult result = runDelay(writeCounters(), "--model " + model);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("m.json", message);
  }

  @Test
  void testRowsAffectNeitherFeatureSelectionNorModel() throws IOException {
    Path data = writeCounters();
    Path model = directory.resolve("out/model.json");
    runDelay(data, "--target delay --save " + model);
    String before = Files.readString(model);
    List<String> lines = new ArrayList<>(Files.readAllLines(data));
    Arrays.stream(readPredictions(0)).forEach(row -> lines.set((int) row, "77,odd,1,9999"));
    ForkJoinPool singleThreadPool = new ForkJoinPool(1);
    Files.write(data, lines);
    singleThreadPool.submit(() -> runDelay(data, "--target delay --save " + model)).join();
    singleThreadPool.shutdown();
    assertThat(readPredictions(1)).containsOnly(9999);
    assertThat(model).hasContent(before);
  }

  @Test
  void splitsByTimeAndWarnsIfNoModelBeatsMean() throws IOException {
    // The file is in reverse time order, and the relation is inverted in its latest rows.
    Path data =
        writeTable(
            "Start,load,delay",
            50,
            row ->
                "24/03/2024 10:"
                    + (59 - row)
                    + ","
                    + row % 7
                    + ","
                    + (row < 15 ? 6 - row % 7 : row % 7));
    CommandResult result = runDelay(data, "--target delay --method knn");
    assertThat(readPredictions(0))
        .containsExactly(IntStream.rangeClosed(1, 15).asDoubleStream().toArray());
    assertThat(readSummary().get("beats_mean").asBoolean()).isFalse();
    assertThat(result.err()).contains("no model beats the mean");
    assertThat(Files.readString(directory.resolve("out/report.html")))
        .contains("no model beats the mean");
  }

  @Test
  void selectionComparisonScoresTheNearestNeighbourModelOfEachSelection() throws IOException {
    Path data = writeCounters();
    List<String> modes = List.of("relief", "backward", "pareto");
    for (String mode : modes) {
      runDelay(data, "--target delay --method knn --select " + mode);
      JsonNode model = readSummary().at("/selection_comparison/models/" + modes.indexOf(mode));
      assertThat(model.get("selection").asText()).isEqualTo(mode);
      assertThat(model.get("predictors")).isEqualTo(readSummary().get("predictors"));
      assertThat(model.get("relative_error")).isEqualTo(readSummary().get("relative_error"));
    }
  }

  @Test
  void horizonPredictsTheNextRowsPeakAndIsSavedWithTheModel() throws IOException {
    // The delay is high in the second row after each alarm.
    Path data =
        writeTable(
            "time,alarm,delay_ms",
            100,
            row ->
                (1_700_000_000 + row)
                    + ","
                    + (row % 5 == 0 || row % 5 == 1 ? 1 : 0)
                    + ","
                    + (row % 5 == 2 ? 300 : 20));
    Path model = directory.resolve("model.json");
    runDelay(data, "--target delay_ms --horizon 2s --method knn --save " + model);
    assertThat(readSummary().get("relative_error").asDouble()).isCloseTo(0, within(1e-9));
    // Of 99 rows with a successor, 69 precede the test rows, and 2 of those reach into them.
    assertThat(readSummary().get("training_rows").asInt()).isEqualTo(67);
    runDelay(data, "--model " + model);
    assertThat(readSummary().get("horizon_s").asDouble()).isEqualTo(2);
    assertThat(readSummary().get("relative_error").asDouble()).isCloseTo(0, within(1e-9));
    assertThat(runDelay(data, "--target delay_ms --horizon 500ms").err())
        .contains("0 rows have a value for 'delay_ms' within the next 500 ms");
  }

  @Test
  void autoDoesNotExtrapolateFromOneOutage() throws IOException {
    // The load is 9 in an outage among the training rows, and again among the test rows.
    Path data =
        writeTable(
            "time,load,delay_ms",
            100,
            row -> {
              boolean isOutage = row >= 20 && row < 30;
              return (1_700_000_000 + row)
                  + ","
                  + (isOutage || row >= 90 ? 9 : row % 3)
                  + ","
                  + (isOutage ? 20_000 : 20 + 5 * (row % 3));
            });
    assertThat(runDelay(data, "--target delay_ms").err())
        .contains("10 training values of 'delay_ms' are capped at 40");
    assertThat(StatUtils.max(readPredictions(2))).isLessThanOrEqualTo(60);
  }

  @Test
  void warnsOfTargetLeakageAndExcludesInput() throws IOException {
    Path data =
        writeTable(
            "users,hour,delay",
            120,
            row -> row + "," + row % 24 + ":30," + (0.0003 * row * row + 0.1197 * row + 1.8071));
    assertThat(runDelay(data, "--target delay --method knn").err())
        .contains("'users' leaks the target")
        .doesNotContain("'hour'");
    runDelay(data, "--target delay --method knn --predictors hour");
    assertThat(readSummary().get("predictors")).map(JsonNode::asText).containsExactly("hour");
    assertThat(readSummary().get("giveaways")).isEmpty();
  }

  @Test
  void warnsOfMissingCellsAndUnusableColumns() throws IOException {
    Path data =
        writeTable(
            "id,load,delay",
            44,
            row ->
                "r"
                    + row
                    + ","
                    + (row == 9 ? "" : row == 10 ? "error" : row % 5)
                    + ","
                    + (row < 4 ? "" : row % 5));
    assertThat(runDelay(data, "--target delay --method mean").err())
        .contains(
            "4 rows have no 'delay'",
            "2 cells of 'load' are empty or hold text such as 'error'",
            "'id' is left out");
    assertThat(readPredictions(0)).hasSize(12).doesNotContain(1, 2, 3, 4);
  }

  @Test
  void predictsConstantTargetExactly() throws IOException {
    runDelay(writeTable("load,delay", 20, row -> row + ",0.1"), "--target delay");
    assertThat(readPredictions(2)).containsOnly(0.1);
    assertThat(readSummary().get("relative_error").doubleValue()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      --seed 1                           | --target
      --target dely                      | did you mean 'delay'?
      --target band                      | data.csv:2: column 'band' holds
      --target delay --predictors delay  | is the target
      --target delay --predictors lod    | did you mean 'load'?
      --target delay --split time        | no column of times
      --target delay --time band         | data.csv:2: column 'band'
      --target delay --model m.json      | --target is for training
      """)
  void rejectsInvalidOptionsBeforeWriting(String options, String message) throws IOException {
    CommandResult result = runDelay(writeCounters(), options);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message);
    assertThat(directory.resolve("out")).doesNotExist();
  }
}
