package org.payrequire.experiment.analysis;

import static org.payrequire.experiment.analysis.OptimalityGaps.GAP;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.payrequire.experiment.ComparisonSpec;
import org.payrequire.experiment.StudyResults;
import org.payrequire.io.Numbers;
import org.payrequire.page.Chart;
import org.payrequire.records.Summary;

/** The statistics of a study's results: means, paired differences and charts. */
public final class StudyAnalysis {
  private static final List<String> MAIN_MEASURES =
      List.of(
          "served_share",
          "served_volume_share",
          "carried_share",
          GAP,
          OptimalityGaps.VOLUME_GAP,
          "kept_share",
          "reroutes",
          "messages",
          "revenue",
          "welfare");
  private static final List<String> DETAIL_MEASURES =
      Stream.concat(
              Stream.of(
                  "min_served_share",
                  "fairness",
                  "max_utilisation",
                  "mean_repair_s",
                  "control_bytes",
                  "tlpq"),
              Summary.NUMBERS.stream().filter(key -> key.startsWith("served_share_grade_")))
          .toList();
  private static final double MIN_PRINTED_P_VALUE = 0.0001;

  private final StudyResults results;
  private final List<VariantSample> samples;
  private final List<PairedDifference> differences;
  private final Map<String, Double> maxMagnitudes = new HashMap<>();

  public StudyAnalysis(StudyResults results) {
    this.results = results;
    samples = VariantSample.groupByVariant(results);
    for (StudyResults.Row row : results.rows()) {
      var metrics = row.result().metrics();
      metrics.forEach(
          (name, value) -> maxMagnitudes.merge(name, value.abs().doubleValue(), Math::max));
    }
    differences =
        results.study().comparisons().stream()
            .flatMap(spec -> new SampleComparison(spec, samples).computeDifferences().stream())
            .toList();
  }

  /** Writes the tables, the figures and the page into {@code directory}. */
  public void writeReport(Path directory) {
    new StudyReportWriter(this, results, directory).write();
  }

  List<VariantSample> getSamples() {
    return samples;
  }

  List<PairedDifference> getDifferences() {
    return differences;
  }

  List<Chart> createCharts() {
    List<ComparisonSpec> comparisons = new ArrayList<>(results.study().comparisons());
    if (results.listMeasures().contains(GAP)) {
      comparisons.add(3, ComparisonSpec.of(GAP, comparisons.get(0).factorKey()));
    }
    return comparisons.stream()
        .flatMap(comparison -> new ComparisonCharts(comparison, samples).createCharts().stream())
        .toList();
  }

  /** Returns a row for each variant, with the main measures and their 95% confidence intervals. */
  public ResultTable createMeansTable() {
    return createMeansTable(MAIN_MEASURES);
  }

  /** As {@link #createMeansTable()}, for fairness, load, repair, control traffic and each grade. */
  public ResultTable createDetailsTable() {
    return createMeansTable(DETAIL_MEASURES);
  }

  /** Omits a measure that no run has, except the first, by which the runs are counted. */
  private ResultTable createMeansTable(List<String> candidates) {
    List<String> measures =
        candidates.stream()
            .filter(
                measure -> measure.equals(candidates.get(0)) || maxMagnitudes.containsKey(measure))
            .toList();
    List<List<String>> rows = new ArrayList<>();
    for (VariantSample sample : samples) {
      List<String> row = new ArrayList<>(sample.labels().values());
      row.add(Integer.toString(sample.estimateMean(measures.get(0)).count()));
      measures.forEach(measure -> row.add(formatEstimate(sample.estimateMean(measure), measure)));
      rows.add(row);
    }
    List<String> header = new ArrayList<>(results.study().listKeys());
    header.add("runs");
    header.addAll(measures);
    return new ResultTable(header, rows, results.study().listKeys().size());
  }

  /** Returns a row for each paired difference whose measure and labels {@code filter} accepts. */
  public ResultTable createDifferencesTable(BiPredicate<String, Map<String, String>> filter) {
    List<List<String>> rows = new ArrayList<>();
    for (PairedDifference difference : differences) {
      if (filter.test(difference.measure(), difference.labels())) {
        List<String> row = new ArrayList<>(difference.labels().values());
        row.add(difference.baselineLabel());
        row.add(difference.measure());
        row.add(formatEstimate(difference.estimate(), difference.measure()));
        row.add(formatPValue(difference.estimate().pValue()));
        row.add(formatPValue(difference.adjustedPValue()));
        rows.add(row);
      }
    }
    List<String> header = new ArrayList<>(results.study().listKeys());
    header.addAll(List.of("against", "measure", "difference", "p", "p_holm"));
    return new ResultTable(header, rows, results.study().listKeys().size() + 2);
  }

  private String formatEstimate(MeanEstimate estimate, String measure) {
    return estimate.format(maxMagnitudes.getOrDefault(measure, 0.0));
  }

  private static String formatPValue(double p) {
    if (Double.isNaN(p)) {
      return "no test";
    }
    return p < MIN_PRINTED_P_VALUE
        ? "< " + Numbers.format(MIN_PRINTED_P_VALUE)
        : Numbers.format(p, 2);
  }
}
