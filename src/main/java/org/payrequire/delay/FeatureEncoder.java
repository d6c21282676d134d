package org.payrequire.delay;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.moment.Skewness;
import org.payrequire.io.Excerpts;
import org.payrequire.ml.Scaler;
import org.payrequire.statistics.Vectors;

/** Encodes a column's cells as numbers of unit magnitude. It is fitted to training rows only. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = FeatureEncoder.Numeric.class, name = "counter"),
  @JsonSubTypes.Type(value = FeatureEncoder.Categorical.class, name = "category")
})
public sealed interface FeatureEncoder {
  /** Returns the column's name. */
  String name();

  double encode(CounterColumn column, int row);

  /** Encodes a cell as {@link CounterColumn#formatCounter} spells it. */
  double encode(String counter);

  /** Returns a warning that counts the cells of {@code rows} whose values are imputed, if any. */
  Optional<String> findImputationWarning(CounterColumn column, int[] rows);

  static FeatureEncoder fit(CounterColumn column, int[] rows, double[] targets) {
    return column.isText() ? Categorical.fit(column, rows, targets) : Numeric.fit(column, rows);
  }

  /**
   * Standardises a numeric column, and imputes the median for missing cells.
   *
   * @param knee positive for a long-tailed column, which is compressed logarithmically above it
   */
  record Numeric(String name, double median, double knee, double mean, double deviation)
      implements FeatureEncoder {
    private static final double MAX_SKEWNESS = 1.5;

    static Numeric fit(CounterColumn column, int[] rows) {
      double[] cells = Vectors.select(column.numbers(), rows);
      double[] values = Arrays.stream(cells).filter(Double::isFinite).toArray();
      if (values.length == 0) {
        return new Numeric(column.name(), 0, 0, 0, 1);
      }
      double[] magnitudes = Arrays.stream(values).filter(v -> v != 0).map(Math::abs).toArray();
      double knee =
          new Skewness().evaluate(values) > MAX_SKEWNESS ? StatUtils.percentile(magnitudes, 50) : 0;
      Scaler scaler =
          Scaler.fitStandard(Vectors.map(values, v -> compressTail(v, knee))).withNonZeroSpan();
      double median = StatUtils.percentile(values, 50);
      return new Numeric(column.name(), median, knee, scaler.offset(), scaler.span());
    }

    private static double compressTail(double value, double knee) {
      return knee > 0 ? Math.copySign(StrictMath.log1p(Math.abs(value) / knee), value) : value;
    }

    @Override
    public double encode(CounterColumn column, int row) {
      return encodeNumber(column.numbers()[row]);
    }

    @Override
    public double encode(String counter) {
      return encodeNumber(NumberUtils.toDouble(counter, Double.NaN));
    }

    private double encodeNumber(double value) {
      return (compressTail(Double.isNaN(value) ? median : value, knee) - mean) / deviation;
    }

    @Override
    public Optional<String> findImputationWarning(CounterColumn column, int[] rows) {
      long count = Arrays.stream(rows).filter(row -> Double.isNaN(column.numbers()[row])).count();
      String kind =
          Arrays.stream(rows)
              .filter(column::holdsText)
              .mapToObj(row -> Excerpts.truncate(column.getSpelling(row)))
              .findFirst()
              .map(text -> "are empty or hold text such as '" + text + "'")
              .orElse("are empty");
      String warning = "%s cells of '%s' %s; they get the training median";
      return count == 0 ? Optional.empty() : Optional.of(warning.formatted(count, name, kind));
    }
  }

  /**
   * Encodes categories as evenly spaced values in the order of their mean target, which preserves a
   * tree's best split (Breiman and others, 1984). Rare and unknown categories get 0.
   */
  record Categorical(String name, SortedMap<String, Double> codes) implements FeatureEncoder {
    /** The code of a rarer category would leak its rows' targets into the inputs. */
    private static final int MIN_CATEGORY_ROWS = 5;

    static Categorical fit(CounterColumn column, int[] rows, double[] targets) {
      Map<String, DoubleSummaryStatistics> groups = new TreeMap<>();
      for (int i = 0; i < rows.length; i++) {
        String category = column.getCategory(rows[i]);
        groups.computeIfAbsent(category, key -> new DoubleSummaryStatistics()).accept(targets[i]);
      }
      groups.values().removeIf(group -> group.getCount() < MIN_CATEGORY_ROWS);
      List<String> order = new ArrayList<>(groups.keySet());
      order.sort(
          Comparator.comparing(groups::get, Comparator.comparingDouble(g -> g.getAverage())));
      SortedMap<String, Double> codes = new TreeMap<>();
      for (int rank = 0; rank < order.size(); rank++) {
        codes.put(order.get(rank), 2 * (2.0 * rank + 1 - order.size()) / order.size());
      }
      return new Categorical(column.name(), codes);
    }

    @Override
    public double encode(CounterColumn column, int row) {
      return encode(findLabel(column, row));
    }

    @Override
    public double encode(String counter) {
      return codes.getOrDefault(counter, 0.0);
    }

    /** A stored model may have a category that is spelt like a missing value, such as "unknown". */
    private String findLabel(CounterColumn column, int row) {
      String spelling = column.getFoldedSpelling(row);
      return column.isMissing(row) && !codes.containsKey(spelling) ? "" : spelling;
    }

    @Override
    public Optional<String> findImputationWarning(CounterColumn column, int[] rows) {
      List<String> unknown =
          Arrays.stream(rows)
              .mapToObj(row -> findLabel(column, row))
              .filter(label -> !codes.containsKey(label))
              .toList();
      String warning =
          "%s cells of '%s' hold text that is rare or absent in the training rows, such as '%s'; they get the middle category code";
      Optional<String> example = unknown.stream().findFirst().map(Excerpts::truncate);
      return example.map(text -> warning.formatted(unknown.size(), name, text));
    }
  }

  /** Returns the feature matrix of {@code rows}. */
  static double[][] encodeRows(List<FeatureEncoder> encoders, CounterTable table, int[] rows) {
    double[][] codes = new double[rows.length][encoders.size()];
    for (int i = 0; i < encoders.size(); i++) {
      CounterColumn column = table.getColumn(encoders.get(i).name());
      for (int row = 0; row < rows.length; row++) {
        codes[row][i] = encoders.get(i).encode(column, rows[row]);
      }
    }
    return codes;
  }
}
