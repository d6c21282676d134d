package org.payrequire.analysis.forecast;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.forecast.ForecastMethod;
import org.payrequire.forecast.ForecastMethods;
import org.payrequire.forecast.Task;
import org.payrequire.forecast.TrafficLevelScore;
import org.payrequire.forecast.auto.AutoMethod;
import org.payrequire.forecast.baseline.LastValueMethod;
import org.payrequire.forecast.supervised.FeatureSet;
import org.payrequire.forecast.supervised.TrafficLevelMethod;
import org.payrequire.io.Numbers;
import org.payrequire.io.ProgressListener;
import org.payrequire.io.csv.CsvWriter;
import org.payrequire.io.json.Json;
import org.payrequire.page.Page;
import org.payrequire.statistics.NullableMetric;

/**
 * The traffic-level paper's experiment: its eight methods on each feature set, scored with each
 * operator's TLPQ parameters, and compared with {@code auto} and {@code last}.
 */
public final class TrafficLevelExperiment {
  private static final List<TrafficLevelScore> OPERATORS =
      List.of(
          new TrafficLevelScore(1, 0), TrafficLevelScore.DEFAULT, new TrafficLevelScore(0.5, 0.5));

  private final AlignedSeries timeline;
  private final int levelCount;

  /** Indexed by feature set. Index 0 compares the methods that have no feature set. */
  private final List<MethodComparison> comparisons = new ArrayList<>();

  /** Takes the training span, the horizon, the levels and the seed from {@code plan}. */
  public TrafficLevelExperiment(AlignedSeries timeline, ComparisonPlan plan) {
    this.timeline = timeline;
    levelCount = plan.task().levels();
    List<ForecastMethod> learners =
        ForecastMethods.listAll().stream().filter(TrafficLevelMethod.class::isInstance).toList();
    for (int featureSet = 0; featureSet <= FeatureSet.values().length; featureSet++) {
      List<ForecastMethod> methods =
          featureSet == 0 ? List.of(new AutoMethod(), new LastValueMethod()) : learners;
      Task task = plan.task().withFeatureSet(Math.max(1, featureSet));
      var variant =
          new ComparisonPlan(
              methods, task, plan.trainingSlots(), List.of(), 0, plan.tlpq(), plan.rule());
      comparisons.add(MethodComparison.of(timeline, variant));
    }
  }

  /** Returns the number of progress units that {@link #write} reports. */
  public long countWorkUnits() {
    return comparisons.stream().mapToLong(MethodComparison::countWorkUnits).sum();
  }

  /** Runs the experiment, writes its files, and returns the accuracies under a header. */
  public List<List<String>> write(Path directory, ProgressListener progress) {
    List<Row> rows = new ArrayList<>();
    for (int featureSet = 0; featureSet < comparisons.size(); featureSet++) {
      MethodComparison comparison = comparisons.get(featureSet);
      String label = featureSet == 0 ? "" : Integer.toString(featureSet);
      List<BacktestResult> results = comparison.run(progress).listMainResults();
      for (BacktestResult result : results.subList(0, comparison.getPlan().methods().size())) {
        rows.add(new Row(label, result.method(), listCells(result)));
      }
    }
    writeCsv(directory.resolve("table.csv"), rows);
    Summary summary = new Summary(ForecastSummary.FORMAT, levelCount, OPERATORS, rows);
    Json.write(directory.resolve("summary.json"), summary);
    Page page = new Page("Traffic levels: " + levelCount + " bands");
    page.addParagraph(
        "The paper's learners round their forecasts. auto aims at TLPQ, and gives up some accuracy for it.");
    page.addHeading("Accuracy").addTable(formatTable(rows, Cell::accuracy));
    page.addHeading("RMSPE").addTable(formatTable(rows, Cell::rmspe));
    for (TrafficLevelScore operator : OPERATORS) {
      String alpha = Numbers.format(operator.alpha());
      page.addHeading("TLPQ (" + alpha + ", " + Numbers.format(operator.beta()) + ")");
      page.addTable(formatTable(rows, cell -> cell.tlpq().get(OPERATORS.indexOf(operator))));
    }
    page.write(directory.resolve(Page.FILE_NAME));
    return formatTable(rows, Cell::accuracy);
  }

  private List<Cell> listCells(BacktestResult result) {
    List<Cell> cells = new ArrayList<>();
    for (ForecastScores scores : result.bySeries()) {
      String name = timeline.getNames().get(cells.size());
      Stream<Double> percents = OPERATORS.stream().map(op -> op.computePercent(scores.confusion()));
      var tlpq = percents.map(NullableMetric::roundOrNull).toList();
      cells.add(new Cell(name, scores.accuracy(), scores.rmspe(), tlpq));
    }
    return cells;
  }

  private static void writeCsv(Path file, List<Row> rows) {
    List<String> header =
        List.of(
            "features", "method", "series", "accuracy", "rmspe", "tlpq_s1", "tlpq_s2", "tlpq_s3");
    try (CsvWriter table = CsvWriter.create(file, header)) {
      for (Row row : rows) {
        for (Cell cell : row.bySeries()) {
          table.addText(row.features()).addText(row.method()).addText(cell.series());
          Stream.concat(Stream.of(cell.accuracy(), cell.rmspe()), cell.tlpq().stream())
              .forEach(score -> table.addNumber(NullableMetric.orNaN(score)));
          table.endRow();
        }
      }
    }
  }

  private List<List<String>> formatTable(List<Row> rows, Function<Cell, @Nullable Double> score) {
    List<Stream<String>> table = new ArrayList<>();
    table.add(Stream.concat(Stream.of("features", "method"), timeline.getNames().stream()));
    for (Row row : rows) {
      Stream<String> cells = row.bySeries().stream().map(score).map(NullableMetric::format);
      table.add(Stream.concat(Stream.of(row.features(), row.method()), cells));
    }
    return table.stream().map(Stream::toList).toList();
  }

  record Summary(int format, int levels, List<TrafficLevelScore> operators, List<Row> rows) {}

  record Row(String features, String method, List<Cell> bySeries) {}

  record Cell(
      String series,
      @Nullable Double accuracy,
      @Nullable Double rmspe,
      List<@Nullable Double> tlpq) {}
}
