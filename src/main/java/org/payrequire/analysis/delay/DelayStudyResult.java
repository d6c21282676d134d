package org.payrequire.analysis.delay;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.delay.DelayMethod;
import org.payrequire.delay.DelayModel;
import org.payrequire.delay.FeatureEncoder;
import org.payrequire.io.csv.CsvWriter;
import org.payrequire.io.json.Json;
import org.payrequire.page.Page;
import org.payrequire.statistics.NullableMetric;
import org.payrequire.statistics.RankTests;

/**
 * A delay model with its predictions and scores.
 *
 * @param scores the score of {@code model} first; one of them is that of the mean
 * @param training null for a model that was read from a file
 */
public record DelayStudyResult(
    DelayModel model,
    Predictions predictions,
    List<DelayScore> scores,
    @Nullable Training training,
    List<String> dataWarnings) {
  private static final int FORMAT = 1;

  /** The predictions for the rows with these indices. An actual value is NaN if it is missing. */
  record Predictions(int[] rows, double[] actual, double[] predicted) {}

  /**
   * How the model was trained.
   *
   * @param selection the mode that selected its inputs
   * @param subsets the inputs that each mode would keep
   * @param tests the comparison of the methods
   */
  record Training(
      DelayStudyConfig.Split split,
      int trainingRows,
      long seed,
      FeatureSelectionMode selection,
      List<FeatureSelector.Rank> ranking,
      List<FeatureSelector.Subset> subsets,
      List<FeatureSelector.Subset> elimination,
      @JsonUnwrapped RankTests tests,
      SelectionComparison selectionComparison) {

    @JsonProperty("giveaways")
    List<String> listLeakingInputs() {
      return ranking.stream()
          .filter(FeatureSelector.Rank::leaksTarget)
          .map(FeatureSelector.Rank::predictor)
          .toList();
    }
  }

  /** The contents of {@code summary.json}. */
  record Summary(
      int format,
      String target,
      double horizonS,
      DelayMethod method,
      @Nullable Double relativeError,
      List<String> predictors,
      boolean beatsMean,
      int testRows,
      Map<String, Double> weights,
      List<DelayScore> methods,
      @JsonUnwrapped @Nullable Training training,
      List<String> warnings) {}

  DelayScore getMeanScore() {
    return scores.stream().filter(s -> s.method() == DelayMethod.MEAN).findFirst().orElseThrow();
  }

  /** A model must beat both the training rows' mean and the test rows' own, whose error is 1. */
  private boolean beatsMean(DelayScore score) {
    return NullableMetric.orNaN(score.relativeError())
        < Math.min(1, NullableMetric.orNaN(getMeanScore().relativeError()));
  }

  /** Returns the report's conclusion, which the score table confirms figure by figure. */
  String describeVerdict() {
    DelayScore score = scores.get(0);
    if (score.mae() == null || score.method() == DelayMethod.MEAN) {
      return score.mae() == null
          ? "No row has a target, so the model is not scored."
          : "The model is the training mean.";
    }
    return "By squared error, %s %s the mean: its relative error is %s, where the training mean has %s and these rows' own mean 1. Its median error is %s, and that of the training mean %s. The rank tests count rows and ignore the size of a large error, so they follow the median more closely."
        .formatted(
            score.method(),
            beatsMean(score) ? "beats" : "does not beat",
            NullableMetric.format(score.relativeError()),
            NullableMetric.format(getMeanScore().relativeError()),
            NullableMetric.format(score.medianError()),
            NullableMetric.format(getMeanScore().medianError()));
  }

  /** Returns the warnings about the model, followed by those about the data. */
  public List<String> listWarnings() {
    List<String> warnings = new ArrayList<>();
    DelayScore primary = scores.get(0);
    if (!beatsMean(primary) && primary.method() != DelayMethod.MEAN && primary.mae() != null) {
      boolean anyBeatsMean = scores.stream().anyMatch(this::beatsMean);
      warnings.add(
          "%s the mean on these rows by squared error: the relative error of %s is %s, where their own mean has 1 and the training rows' mean %s"
              .formatted(
                  anyBeatsMean ? primary.method() + " does not beat" : "no model beats",
                  primary.method(),
                  NullableMetric.format(primary.relativeError()),
                  NullableMetric.format(getMeanScore().relativeError())));
    }
    for (String name : training == null ? List.<String>of() : training.listLeakingInputs()) {
      warnings.add(
          "'%s' leaks the target: it alone almost determines '%s'. If it is unknown at prediction time, leave it out with --predictors"
              .formatted(name, model.target().name()));
    }
    warnings.addAll(dataWarnings);
    return warnings;
  }

  /** Returns a header row and one row of scores per method. */
  public List<List<String>> formatScoreTable() {
    Stream<List<String>> rows = scores.stream().map(DelayScore::formatCells);
    return Stream.concat(Stream.of(DelayScore.HEADER), rows).toList();
  }

  /** Writes {@code predictions.csv}, {@code summary.json} and {@code report.html}. */
  public void write(Path directory) {
    Map<String, Double> weights = new TreeMap<>();
    model.members().forEach(m -> weights.merge(m.learner(), m.weight(), Double::sum));
    DelayScore primary = scores.get(0);
    Summary summary =
        new Summary(
            FORMAT,
            model.target().name(),
            model.horizonS(),
            model.method(),
            primary.relativeError(),
            model.inputs().stream().map(FeatureEncoder::name).toList(),
            beatsMean(primary),
            predictions.rows().length,
            weights,
            scores,
            training,
            listWarnings());
    List<String> header = List.of("row", "actual", "predicted");
    try (CsvWriter table = CsvWriter.create(directory.resolve("predictions.csv"), header)) {
      for (int i = 0; i < predictions.rows.length; i++) {
        table.addInteger(predictions.rows[i] + 1L).addPreciseNumber(predictions.actual[i]);
        table.addNumber(predictions.predicted[i]).endRow();
      }
    }
    Json.write(directory.resolve("summary.json"), summary);
    new DelayReportPage(this, summary, new Page("Predicting " + summary.target()))
        .write(directory.resolve(Page.FILE_NAME));
  }
}
