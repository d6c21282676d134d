package org.payrequire.analysis.delay;

import static org.payrequire.statistics.NullableMetric.format;
import static org.payrequire.statistics.NullableMetric.orNaN;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.payrequire.delay.DelayMethod;
import org.payrequire.io.Numbers;
import org.payrequire.page.Axis;
import org.payrequire.page.BarSeries;
import org.payrequire.page.Chart;
import org.payrequire.page.KeyFigure;
import org.payrequire.page.Page;
import org.payrequire.page.PlotSeries;
import org.payrequire.statistics.RankTests;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Time;

/** The HTML report on a delay model. */
record DelayReportPage(DelayStudyResult result, DelayStudyResult.Summary summary, Page page) {
  private static final int MAX_PLOTTED_ROWS = 6000;
  private static final int MAX_PLOTTED_INPUTS = 20;
  private static final List<String> RANK_HEADER =
      List.of(
          "input", "RReliefF weight", "error added by shuffling it", "error with it alone", "used");

  void write(Path file) {
    DelayStudyResult.Training training = summary.training();
    String split = isRandomSplit() ? "at random" : "by time";
    String data =
        training == null
            ? "a saved model on " + summary.testRows() + " rows"
            : "%s rows to train and %s to test, split %s"
                .formatted(training.trainingRows(), summary.testRows(), split);
    String inputs = String.join(", ", summary.predictors());
    page.addParagraph("%s from %s; %s.".formatted(summary.method(), inputs, data));
    if (summary.horizonS() > 0) {
      page.addParagraph(
          "The value predicted is the peak of %s within the %s after each row."
              .formatted(summary.target(), Time.ofSeconds(summary.horizonS())));
    }
    DelayScore score = summary.methods().get(0);
    DelayScore baseline = result.getMeanScore();
    String baselineError = "the training mean: " + format(baseline.relativeError());
    String baselineMae = "the training mean: " + format(baseline.mae());
    page.addFigures(
        new KeyFigure("Relative error", format(summary.relativeError()), baselineError),
        new KeyFigure("Mean absolute error", format(score.mae()), baselineMae),
        new KeyFigure(
            "Median error",
            format(score.medianError()),
            "the training mean: " + format(baseline.medianError())),
        new KeyFigure("Pearson correlation", format(score.pearson())));
    page.addParagraph(result.describeVerdict());
    summary.warnings().forEach(page::addNote);
    addPredictionPlots();
    page.addHeading("Methods").addTable(result.formatScoreTable());
    if (summary.method() == DelayMethod.AUTO) {
      StringBuilder text = new StringBuilder("The weights in auto: ");
      summary.weights().forEach((name, w) -> text.append(name + " " + Numbers.format(w, 2) + ", "));
      page.addParagraph(text + "and the mean has whatever is left of 1.");
    }
    if (training != null) {
      addRankTests(training.tests(), "absolute errors");
      addFeatureSelection(training);
      addSelectionComparison(training.selectionComparison());
    }
    page.write(file);
  }

  private boolean isRandomSplit() {
    return summary.training() != null
        && summary.training().split() == DelayStudyConfig.Split.RANDOM;
  }

  private void addPredictionPlots() {
    DelayStudyResult.Predictions predictions = result.predictions();
    int[] indices = Vectors.spaceIndices(predictions.rows().length, MAX_PLOTTED_ROWS);
    double[] actual = Vectors.select(predictions.actual(), indices);
    double[] predicted = Vectors.select(predictions.predicted(), indices);
    double[] means = {result.model().trainingMean(), result.model().trainingMean()};
    String name = summary.method().toString();
    page.addHeading("Predicted and actual");
    double[] finite = Arrays.stream(actual).filter(Double::isFinite).sorted().toArray();
    if (finite.length > 0) {
      double[] ends = {finite[0], finite[finite.length - 1]};
      List<PlotSeries> series =
          List.of(
              PlotSeries.ofPoints(name, actual, predicted),
              PlotSeries.ofLine("exact", ends, ends),
              PlotSeries.ofDashedLine("training mean", ends, means));
      Axis y = Axis.ofLinear("predicted");
      page.addChart(new Chart.Plot("Predicted against actual", Axis.ofLinear("actual"), y, series));
    }
    if (!isRandomSplit()) {
      double[] rows = Vectors.generate(indices.length, i -> predictions.rows()[indices[i]] + 1);
      double[] ends = {rows[0], rows[rows.length - 1]};
      List<PlotSeries> series =
          List.of(
              PlotSeries.ofPoints(name, rows, predicted),
              PlotSeries.ofPoints("actual", rows, actual),
              PlotSeries.ofDashedLine("training mean", ends, means));
      Axis y = Axis.ofLinear(summary.target());
      page.addChart(new Chart.Plot("By row of the file", Axis.ofLinear("row"), y, series));
    }
  }

  private void addSelectionComparison(SelectionComparison comparison) {
    page.addHeading("The three input selections")
        .addParagraph("A k-NN model on the inputs of each selection, scored on the test rows.");
    addSubsets(comparison.models(), null);
    addRankTests(comparison.predictions(), "predicted values");
    addRankTests(comparison.absoluteErrors(), "absolute errors");
  }

  private void addRankTests(RankTests tests, String subject) {
    RankTests.Friedman friedman = tests.friedman();
    page.addParagraph(
        "Friedman's test of the %s: χ² %s with %s degrees of freedom, p %s. Wilcoxon's test of each pair follows; z is below 0 where the first has the smaller %1$s."
            .formatted(
                subject, format(friedman.chiSquare()), friedman.df(), formatPValue(friedman.p())));
    List<List<String>> rows = new ArrayList<>();
    for (RankTests.Wilcoxon pair : tests.wilcoxon()) {
      String differs = pair.significant() ? "yes" : "no";
      String p = formatPValue(pair.bonferroniP());
      rows.add(List.of(pair.first(), pair.second(), format(pair.z()), p, differs));
    }
    page.addTable(List.of("first", "second", "z", "p after Bonferroni", "differ at 5%"), rows);
  }

  private static String formatPValue(@Nullable Double p) {
    return orNaN(p) < 0.001 ? "< 0.001" : format(p);
  }

  private void addFeatureSelection(DelayStudyResult.Training training) {
    List<FeatureSelector.Rank> top = training.ranking().stream().limit(MAX_PLOTTED_INPUTS).toList();
    List<String> names = top.stream().map(FeatureSelector.Rank::predictor).toList();
    BarSeries weights = new BarSeries("weight", Vectors.extract(top, rank -> orNaN(rank.relief())));
    double[] sizes = Vectors.extract(training.elimination(), step -> step.predictors().size());
    double[] errors = Vectors.extract(training.elimination(), step -> orNaN(step.relativeError()));
    PlotSeries curve = PlotSeries.ofLine("relative error", sizes, errors);
    Axis x = Axis.ofLinear("inputs kept").withMin(1);
    Axis y = Axis.ofLinear("relative error").withMin(0);

    page.addHeading("Inputs")
        .addParagraph(
            "All from the training rows. The errors are those of a quick model, cross-validated.")
        .addChart(
            new Chart.Bars("RReliefF ranking", names, Axis.ofLinear("weight"), List.of(weights)))
        .addChart(new Chart.Plot("Backward elimination", x, y, List.of(curve)))
        .addTable(RANK_HEADER, training.ranking().stream().map(this::formatRank).toList());
    addSubsets(training.subsets(), training.selection());
  }

  private void addSubsets(
      List<FeatureSelector.Subset> subsets, @Nullable FeatureSelectionMode usedMode) {
    List<List<String>> rows = new ArrayList<>();
    for (FeatureSelector.Subset subset : subsets) {
      String suffix = subset.selection() == usedMode ? " (used)" : "";
      String inputs = String.join(", ", subset.predictors());
      rows.add(List.of(subset.selection() + suffix, format(subset.relativeError()), inputs));
    }
    page.addTable(List.of("selection", "relative error", "inputs"), rows);
  }

  private List<String> formatRank(FeatureSelector.Rank rank) {
    return List.of(
        rank.predictor(),
        format(rank.relief()),
        format(rank.importance()),
        format(rank.singleInputError()),
        summary.predictors().contains(rank.predictor()) ? "yes" : "no");
  }
}
