package org.payrequire.analysis.forecast;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.forecast.History;
import org.payrequire.forecast.TrafficLevelScore;
import org.payrequire.io.Numbers;
import org.payrequire.ml.evaluation.ConfusionMatrix;
import org.payrequire.page.Axis;
import org.payrequire.page.Chart;
import org.payrequire.page.KeyFigure;
import org.payrequire.page.Page;
import org.payrequire.page.PlotSeries;
import org.payrequire.statistics.NullableMetric;
import org.payrequire.statistics.Vectors;

/** The HTML report on a comparison of forecasting methods. */
final class ForecastReportPage {
  private static final int PLOTTED_SERIES = 3;
  private static final int LISTED_SERIES = 25;
  private static final int PLOTTED_SLOTS = 20_000;
  private static final int DETAIL_SLOTS = 200;
  private static final int MAX_CONFUSION_MATRICES = 4;

  private final ComparisonResult results;
  private final AlignedSeries timeline;
  private final BacktestResult primary;
  private final Page page = new Page("Traffic forecast");

  ForecastReportPage(ComparisonResult results) {
    this.results = results;
    timeline = results.getTimeline();
    primary = results.getPrimaryResult();
  }

  void write(Path file) {
    Instant end = timeline.getTime(results.getPlan().trainingSlots() - 1);
    page.addParagraph(
        "%s, trained on the rows up to %s. Each forecast was made %s × %s before its row."
            .formatted(primary.method(), end, primary.horizon(), timeline.getGrid().step()));
    results.comparison().getWarnings().forEach(page::addNote);
    boolean hasScores = primary.scores().scored() > 0;
    if (hasScores) {
      addHeadlineFigures();
    }
    page.addHeading("Forecast and actual");
    for (int series : timeline.findBusiestSeries(PLOTTED_SERIES, timeline.countSlots())) {
      addSeriesPlot(series, DETAIL_SLOTS, true);
      if (timeline.getNames().size() == 1
          && timeline.countSlots() - results.getPlan().trainingSlots() > DETAIL_SLOTS) {
        addSeriesPlot(series, PLOTTED_SLOTS, false);
      }
    }
    if (hasScores) {
      page.addHeading("Methods").addTable(results.formatScoreTable());
      addErrorByHorizon();
      addLevelSection();
    }
    if (hasScores && timeline.getNames().size() > 1) {
      addSeriesTable();
    }
    page.write(file);
  }

  private void addHeadlineFigures() {
    ForecastScores scores = primary.scores();
    String ratio = NullableMetric.format(scores.maeVsLast());
    page.addFigures(
        new KeyFigure("Error as a share of last's", ratio, "under 1 is better"),
        createFigure("Mean absolute error", ForecastScores::mae),
        createFigure("Within the 80% interval", ForecastScores::coverage),
        createFigure("TLPQ", ForecastScores::tlpq));
    if (NullableMetric.orNaN(scores.maeVsLast()) > 1) {
      page.addNote(primary.method() + " is worse here than repeating the latest value.");
    }
  }

  private KeyFigure createFigure(String label, Function<ForecastScores, @Nullable Double> metric) {
    String baseline =
        "last: " + NullableMetric.format(metric.apply(results.getBaselineResult().scores()));
    return new KeyFigure(label, NullableMetric.format(metric.apply(primary.scores())), baseline);
  }

  /** Plots the file's latest {@code count} slots and the forecasts beyond its end. */
  private void addSeriesPlot(int series, int count, boolean isDetail) {
    ComparisonPlan plan = results.getPlan();
    int minSlot = plan.futureSteps() > 0 && isDetail ? 0 : plan.trainingSlots();
    int[] slots = results.listSlots(Math.max(minSlot, timeline.countSlots() - count));
    double[] times =
        Vectors.generate(slots.length, i -> (double) timeline.getTime(slots[i]).toEpochMilli());
    History history = timeline.getSeries().get(series);
    IntervalForecasts forecasts = results.getForecasts(primary, series);
    List<PlotSeries> traces = new ArrayList<>();
    traces.add(
        PlotSeries.ofLine(primary.method(), times, selectSlots(forecasts.forecast(), slots))
            .withBand(selectSlots(forecasts.low(), slots), selectSlots(forecasts.high(), slots)));
    double[] actual = Vectors.generate(slots.length, i -> history.at(slots[i]));
    traces.add(PlotSeries.ofLine("actual", times, actual));
    if (isDetail && !primary.isBaseline()) {
      double[] baseline = results.getForecasts(results.getBaselineResult(), series).forecast();
      traces.add(PlotSeries.ofDashedLine("last", times, selectSlots(baseline, slots)));
    }
    String name = timeline.getNames().get(series);
    String title =
        name + (isDetail ? ": the latest rows, with the 80% interval" : ": the longer view");
    page.addChart(new Chart.Plot(title, Axis.ofTime(), Axis.ofLinear("value"), traces));
  }

  /** Selects from {@code values}, which begin at the end of the training span. */
  private double[] selectSlots(double[] values, int[] slots) {
    int first = results.getPlan().trainingSlots();
    return Vectors.generate(
        slots.length, i -> slots[i] < first ? Double.NaN : values[slots[i] - first]);
  }

  private void addErrorByHorizon() {
    ComparisonResult curves = results.getHorizonResults();
    List<PlotSeries> traces = new ArrayList<>();
    for (BacktestResult methodResult : results.listMainResults()) {
      List<BacktestResult> curve = curves.listByHorizon(methodResult.method());
      var style = methodResult.isBaseline() ? PlotSeries.Style.DASHED : PlotSeries.Style.LINE;
      double[] horizons = Vectors.extract(curve, BacktestResult::horizon);
      double[] errors =
          Vectors.extract(curve, result -> NullableMetric.orNaN(result.scores().mae()));
      traces.add(new PlotSeries(methodResult.method(), style, horizons, errors));
    }
    int count = curves.getTimeline().getNames().size();
    String scope = results.sample() == null ? "" : ", on the " + count + " busiest series";
    Axis x = Axis.ofLinear("steps ahead").withMin(1);
    Axis y = Axis.ofLinear("mean absolute error").withMin(0);
    page.addChart(new Chart.Plot("Error by horizon" + scope, x, y, traces));
  }

  private void addLevelSection() {
    int levelCount = results.getPlan().task().levels();
    TrafficLevelScore tlpq = results.getPlan().tlpq();
    page.addHeading("Traffic levels");
    page.addParagraph(
        "%s equal bands up to each series' training maximum. In TLPQ the right level earns 1, one too high earns %s, and any too low costs %s."
            .formatted(levelCount, Numbers.format(tlpq.alpha()), Numbers.format(tlpq.beta())));
    List<String> names = IntStream.rangeClosed(1, levelCount).mapToObj(Integer::toString).toList();
    Chart.CategoryAxis columns = new Chart.CategoryAxis("forecast level", names);
    Chart.CategoryAxis rows = new Chart.CategoryAxis("actual level", names);
    var others = results.listMainResults().stream().filter(result -> !result.isBaseline());
    var plotted =
        Stream.concat(
            others.limit(MAX_CONFUSION_MATRICES - 1), Stream.of(results.getBaselineResult()));
    for (BacktestResult result : plotted.toList()) {
      double[][] counts = new ConfusionMatrix(result.scores().confusion()).toDoubles();
      page.addChart(new Chart.HeatMap(result.method(), columns, rows, "rows", counts));
    }
  }

  private void addSeriesTable() {
    List<List<String>> rows =
        Arrays.stream(timeline.findBusiestSeries(LISTED_SERIES, timeline.countSlots()))
            .mapToObj(i -> primary.bySeries().get(i).formatCells(timeline.getNames().get(i)))
            .toList();
    page.addHeading("The busiest series")
        .addParagraph("summary.json has the scores of every series.")
        .addTable(ForecastScores.createHeader("series"), rows);
  }
}
