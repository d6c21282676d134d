package org.payrequire.analysis.quality;

import static org.payrequire.analysis.quality.ClassificationScore.formatShare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.payrequire.analysis.quality.training.RatedSamples;
import org.payrequire.ml.Classifier;
import org.payrequire.ml.evaluation.ConfusionMatrix;
import org.payrequire.ml.genetic.GenerationErrors;
import org.payrequire.page.Axis;
import org.payrequire.page.BarSeries;
import org.payrequire.page.Chart;
import org.payrequire.page.KeyFigure;
import org.payrequire.page.Page;
import org.payrequire.page.PlotSeries;
import org.payrequire.quality.CsvClassifier;
import org.payrequire.quality.InputColumn;
import org.payrequire.quality.ReferenceQoeModel;
import org.payrequire.statistics.Vectors;

/** The HTML report on a {@link GraderEvaluation}. */
final class GraderEvaluationPage {
  private GraderEvaluationPage() {}

  static Page of(String title, GraderEvaluation evaluation) {
    ClassificationScore score = evaluation.score();
    ClassificationScore majority = evaluation.baselines().get(0);
    RatedSamples samples = evaluation.samples();
    List<String> classes = samples.scale().listLabels().stream().map(String::valueOf).toList();
    Page page = new Page(title);
    page.addFigures(
        createFigure("accuracy", score.accuracy(), majority.accuracy()),
        createFigure("at most one off", score.withinOne(), majority.withinOne()),
        new KeyFigure("samples", Integer.toString(samples.size()), "rated " + samples.scale()));
    page.addParagraph(describeProtocol(evaluation));
    if (score.accuracy() <= majority.accuracy()) {
      page.addNote("Always answering the commonest rating does as well as this model.");
    }
    List<String> header = new ArrayList<>(List.of("method"));
    header.addAll(ClassificationScore.HEADER);
    header.addAll(classes);
    page.addHeading("Methods")
        .addChart(createAccuracyChart(evaluation.listScores()))
        .addChart(createConfusionChart(score, classes))
        .addParagraph("A column headed by a class gives the share of it that was recognised.")
        .addTable(
            header, evaluation.listScores().stream().map(GraderEvaluationPage::formatRow).toList());
    if (!evaluation.curves().isEmpty()) {
      page.addHeading("Genetic search").addChart(createConvergenceChart(evaluation.curves()));
    }
    GradeMap.of(samples).ifPresent(map -> addMaps(page, map, evaluation));
    return page;
  }

  private static KeyFigure createFigure(String label, double share, double majorityShare) {
    return new KeyFigure(label, formatShare(share), "majority class " + formatShare(majorityShare));
  }

  private static String describeProtocol(GraderEvaluation evaluation) {
    String inputs =
        String.join(", ", evaluation.samples().inputs().stream().map(InputColumn::name).toList());
    GraderEvaluation.Protocol protocol = evaluation.protocol();
    if (protocol == null) {
      return "%s as it stands, on every sample. Inputs: %s."
          .formatted(evaluation.score().method(), inputs);
    }
    String seeds =
        protocol.seeds() == 1 ? "one seed (--seeds gives the spread)" : protocol.seeds() + " seeds";
    return "Stratified %s-fold cross-validation with %s. Inputs: %s. Training: %s."
        .formatted(protocol.folds(), seeds, inputs, protocol.training().describe());
  }

  /** Returns a bar chart of the accuracies, each with its range over the seeds. */
  private static Chart createAccuracyChart(List<ClassificationScore> scores) {
    double[] means = Vectors.extract(scores, ClassificationScore::accuracy);
    double[] lows = Vectors.extract(scores, ClassificationScore::getMinAccuracy);
    double[] highs = Vectors.extract(scores, ClassificationScore::getMaxAccuracy);
    List<String> methods = scores.stream().map(ClassificationScore::method).toList();
    BarSeries bars = new BarSeries("accuracy", means, lows, highs);
    return new Chart.Bars("Accuracy", methods, Axis.ofLinear("accuracy"), List.of(bars));
  }

  private static Chart createConfusionChart(ClassificationScore score, List<String> classes) {
    var columns = new Chart.CategoryAxis("predicted", classes);
    var rows = new Chart.CategoryAxis("rated", classes);
    double[][] counts = new ConfusionMatrix(score.confusion()).toDoubles();
    return new Chart.HeatMap(
        "Confusion matrix of " + score.method(), columns, rows, "rows", counts);
  }

  private static List<String> formatRow(ClassificationScore score) {
    List<String> cells = new ArrayList<>(List.of(score.method()));
    cells.addAll(score.formatCells());
    score.sensitivity().forEach(share -> cells.add(share == null ? "-" : formatShare(share)));
    return cells;
  }

  private static Chart createConvergenceChart(List<List<GenerationErrors>> curves) {
    return new Chart.Plot(
        "Fitness by epoch: the mean over the folds, and their range",
        Axis.ofLinear("epoch"),
        Axis.ofLinear("training error").withMin(0),
        List.of(
            createTrace("best individual", curves, GenerationErrors::bestError),
            createTrace("population", curves, GenerationErrors::meanError)));
  }

  private static PlotSeries createTrace(
      String name, List<List<GenerationErrors>> curves, ToDoubleFunction<GenerationErrors> error) {
    double[][] byFit = Vectors.extractRows(curves, curve -> Vectors.extract(curve, error));
    List<double[]> errors = List.of(Vectors.transpose(byFit));
    double[] generations = Vectors.extract(curves.get(0), GenerationErrors::number);
    return PlotSeries.ofLine(name, generations, Vectors.extract(errors, StatUtils::mean))
        .withBand(Vectors.extract(errors, StatUtils::min), Vectors.extract(errors, StatUtils::max));
  }

  private static void addMaps(Page page, GradeMap map, GraderEvaluation evaluation) {
    String titleSuffix = evaluation.protocol() == null ? "" : ", trained for the first fold";
    page.addHeading("Grade map")
        .addParagraph(map.describe())
        .addChart(map.createChart(evaluation.score().method() + titleSuffix, evaluation.example()));
    if (evaluation.samples().matchesGraderInputs()) {
      Classifier reference = CsvClassifier.of(new ReferenceQoeModel()).classifier();
      page.addChart(map.createChart("The reference judge", reference));
    }
  }
}
