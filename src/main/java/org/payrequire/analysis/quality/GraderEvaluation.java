package org.payrequire.analysis.quality;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.analysis.quality.training.GraderTrainer;
import org.payrequire.analysis.quality.training.InputScaling;
import org.payrequire.analysis.quality.training.RatedSamples;
import org.payrequire.io.ProgressListener;
import org.payrequire.io.json.Json;
import org.payrequire.ml.Classifier;
import org.payrequire.ml.Trainer;
import org.payrequire.ml.evaluation.ConfusionMatrix;
import org.payrequire.ml.genetic.GenerationErrors;
import org.payrequire.page.Page;
import org.payrequire.quality.GraderModel;
import org.payrequire.quality.InputColumn;
import org.payrequire.units.Seed;

/**
 * The accuracy of a training method, or of a trained model, on held-out samples.
 *
 * @param example one of the tested classifiers
 * @param protocol how the classifiers were trained, or null if a trained model was tested
 * @param curves the convergence of each fit's genetic search, downsampled for a chart
 */
public record GraderEvaluation(
    RatedSamples samples,
    ClassificationScore score,
    List<ClassificationScore> baselines,
    Classifier example,
    @Nullable Protocol protocol,
    List<List<GenerationErrors>> curves) {
  private static final int MAX_CURVE_POINTS = 500;

  /** The cross-validation parameters and the training settings. */
  record Protocol(int folds, int seeds, GraderTrainer training) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Summary(
      int format,
      int samples,
      List<String> inputs,
      List<Integer> classes,
      @JsonUnwrapped ClassificationScore score,
      List<ClassificationScore> baselines,
      @JsonUnwrapped @Nullable Protocol protocol) {}

  /** Returns the number of progress units that {@link #of} reports. */
  public static long countWorkUnits(RepeatedValidation validation, GraderTrainer training) {
    return validation.countFits() * training.countWorkUnits();
  }

  /** Cross-validates {@code training} and the baselines on the same folds. */
  public static GraderEvaluation of(
      RepeatedValidation validation, GraderTrainer training, ProgressListener progress) {
    RatedSamples samples = validation.samples();
    List<ClassificationScore> baselines = new ArrayList<>();
    for (BaselineClassifier baseline : BaselineClassifier.listApplicable(samples)) {
      Trainer<Classifier> trainer =
          baseline.toTrainer(samples, training.hidden(), training.scaling());
      baselines.add(validation.scoreTrainer(baseline.toString(), trainer));
    }
    Map<Seed, Fit> bySeed = new ConcurrentHashMap<>();
    Trainer<Classifier> trainer =
        (data, seed) -> {
          Fit fit = Fit.of(training.withSeed(seed), samples.withData(data), progress);
          bySeed.put(seed, fit);
          return fit.model();
        };
    ClassificationScore score = validation.scoreTrainer(training.method().toString(), trainer);
    List<Fit> fits =
        IntStream.range(0, validation.countFits())
            .mapToObj(fit -> Objects.requireNonNull(bySeed.get(validation.getFitSeed(fit))))
            .toList();
    Protocol protocol = new Protocol(validation.folds(), validation.seeds(), training);
    List<List<GenerationErrors>> curves = fits.stream().map(Fit::curve).toList();
    return new GraderEvaluation(samples, score, baselines, fits.get(0).model(), protocol, curves);
  }

  private record Fit(GraderModel model, List<GenerationErrors> curve) {
    static Fit of(GraderTrainer training, RatedSamples samples, ProgressListener progress) {
      int stride = (training.search().generations() + MAX_CURVE_POINTS - 1) / MAX_CURVE_POINTS;
      List<GenerationErrors> curve = new ArrayList<>();
      Consumer<GenerationErrors> listener =
          last -> {
            if (last.number() == 1 || last.number() % stride == 0) {
              curve.add(last);
            }
          };
      return new Fit(training.train(samples, progress, listener), curve);
    }
  }

  /** Tests a trained classifier on all samples, with the majority and table baselines. */
  public static GraderEvaluation of(String name, Classifier classifier, RatedSamples samples) {
    List<ClassificationScore> baselines = new ArrayList<>();
    for (BaselineClassifier baseline : BaselineClassifier.listApplicable(samples)) {
      if (baseline == BaselineClassifier.MAJORITY || baseline == BaselineClassifier.TABLE) {
        Classifier fitted = baseline.fit(samples, 0, InputScaling.LOG, new Seed(0));
        ConfusionMatrix confusion = samples.computeConfusion(fitted);
        baselines.add(ClassificationScore.of(baseline.toString(), List.of(confusion)));
      }
    }
    var score = ClassificationScore.of(name, List.of(samples.computeConfusion(classifier)));
    return new GraderEvaluation(samples, score, baselines, classifier, null, List.of());
  }

  List<ClassificationScore> listScores() {
    return Stream.concat(Stream.of(score), baselines.stream()).toList();
  }

  /** Writes {@code summary.json} and {@code report.html}. */
  public void write(Path directory, String title) {
    List<String> inputs = samples.inputs().stream().map(InputColumn::name).toList();
    GraderEvaluationPage.of(title, this).write(directory.resolve(Page.FILE_NAME));
    List<Integer> classes = samples.scale().listLabels();
    Summary summary = new Summary(1, samples.size(), inputs, classes, score, baselines, protocol);
    Json.write(directory.resolve("summary.json"), summary);
  }

  /** Formats the scores as a table for the terminal. */
  public String formatTable() {
    StringBuilder text = new StringBuilder(formatRow("method", ClassificationScore.HEADER));
    listScores().forEach(row -> text.append(formatRow(row.method(), row.formatCells())));
    return text.toString();
  }

  private static String formatRow(String name, List<String> cells) {
    return "%-16s %8s %17s %11s".formatted(name, cells.get(0), cells.get(1), cells.get(2)) + "\n";
  }
}
