package org.payrequire.traffic.series;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import org.payrequire.io.InputException;
import org.payrequire.io.Numbers;
import org.payrequire.io.csv.CsvFile;
import org.payrequire.traffic.BackgroundFlow;
import org.payrequire.traffic.RateProfile;
import org.payrequire.units.Time;

/**
 * A multivariate time series with named columns and strictly increasing times. A missing value is
 * NaN. Values are stored in row-major order, in which files and simulations access them.
 */
public final class TimeSeries {
  private final List<String> names;
  private final long[] timesMs;
  private final double[][] rows;
  private final SeriesUnits units;
  private final List<String> warnings;

  /** The indices of the few rows with a missing or negative value, so that scans skip the rest. */
  private final int[] irregularRows;

  /** Takes the arrays without copying them. Times are milliseconds since 1970, increasing. */
  public TimeSeries(List<String> names, long[] timesMs, double[][] rows) {
    this(names, timesMs, rows, SeriesUnits.NONE, List.of());
  }

  TimeSeries(
      List<String> names,
      long[] timesMs,
      double[][] rows,
      SeriesUnits units,
      List<String> warnings) {
    this.units = units;
    this.warnings = List.copyOf(warnings);
    this.names = List.copyOf(names);
    this.timesMs = timesMs;
    this.rows = rows;
    this.irregularRows =
        IntStream.range(0, rows.length).filter(row -> isIrregular(rows[row])).toArray();
  }

  private static boolean isIrregular(double[] row) {
    for (double value : row) {
      if (!(value >= 0)) {
        return true;
      }
    }
    return false;
  }

  /** Creates a series from one array per column. */
  public static TimeSeries ofColumns(List<String> names, long[] timesMs, double[]... columns) {
    double[][] rows = new double[timesMs.length][columns.length];
    for (int column = 0; column < columns.length; column++) {
      for (int row = 0; row < rows.length; row++) {
        rows[row][column] = columns[column][row];
      }
    }
    return new TimeSeries(names, timesMs, rows);
  }

  /** Samples the rate functions at each step of a run. */
  public static TimeSeries sample(
      List<String> names,
      List<LongToDoubleFunction> loads,
      Instant start,
      Time duration,
      Time step) {
    long count = (duration.nanos() + step.nanos() - 1) / step.nanos();
    SeriesFile.checkSize(count, names.size(), "");
    long[] timesMs = new long[(int) count];
    double[][] rows = new double[timesMs.length][loads.size()];
    for (int row = 0; row < timesMs.length; row++) {
      long timeNs = row * step.nanos();
      timesMs[row] = start.plusNanos(timeNs).toEpochMilli();
      Arrays.setAll(rows[row], column -> loads.get(column).applyAsDouble(timeNs));
    }
    return new TimeSeries(names, timesMs, rows);
  }

  /** Returns the traffic matrix of {@code flows} over a run, with one summed column per pair. */
  public static TimeSeries ofFlows(
      List<BackgroundFlow> flows, Instant start, Time duration, Time step) {
    Map<String, List<BackgroundFlow>> byPair = new LinkedHashMap<>();
    flows.forEach(flow -> byPair.computeIfAbsent(flow.name(), n -> new ArrayList<>()).add(flow));
    List<LongToDoubleFunction> sums = byPair.values().stream().map(TimeSeries::sumRates).toList();
    return sample(List.copyOf(byPair.keySet()), sums, start, duration, step);
  }

  private static LongToDoubleFunction sumRates(List<BackgroundFlow> flows) {
    return timeNs -> {
      double mbps = 0;
      for (BackgroundFlow flow : flows) {
        mbps += flow.span().contains(timeNs) ? flow.load().getRateMbps(timeNs) : 0;
      }
      return mbps;
    };
  }

  public List<String> getNames() {
    return names;
  }

  /** Returns the index of the column of that name, or else the only one that differs in form. */
  public OptionalInt findColumn(String name) {
    if (names.contains(name)) {
      return OptionalInt.of(names.indexOf(name));
    }
    List<String> normalizedNames = names.stream().map(CsvFile::normalizeName).toList();
    int index = normalizedNames.indexOf(CsvFile.normalizeName(name));
    boolean isUnique =
        index >= 0 && Collections.frequency(normalizedNames, normalizedNames.get(index)) == 1;
    return isUnique ? OptionalInt.of(index) : OptionalInt.empty();
  }

  public SeriesUnits getUnits() {
    return units;
  }

  /** Returns what was left out in reading the file. */
  public List<String> getWarnings() {
    return warnings;
  }

  public int getRowCount() {
    return rows.length;
  }

  /** Returns the row's time in milliseconds since 1970. */
  public long getTimeMs(int row) {
    return timesMs[row];
  }

  public Instant getTime(int row) {
    return Instant.ofEpochMilli(timesMs[row]);
  }

  public double getValue(int row, int column) {
    return rows[row][column];
  }

  /** Returns a copy of one column. */
  public double[] getColumn(int column) {
    return Arrays.stream(rows).mapToDouble(row -> row[column]).toArray();
  }

  /** Returns the median interval between rows, or 0 for a single row. */
  public long getMedianIntervalMs() {
    return computeMedianIntervalMs(timesMs);
  }

  /** Returns the median difference of the ascending {@code timesMs}, or 0 for a single time. */
  public static long computeMedianIntervalMs(long[] timesMs) {
    long[] intervalsMs = new long[timesMs.length - 1];
    Arrays.setAll(intervalsMs, i -> timesMs[i + 1] - timesMs[i]);
    Arrays.sort(intervalsMs);
    return intervalsMs.length == 0 ? 0 : intervalsMs[(intervalsMs.length - 1) / 2];
  }

  public long countMissingValues() {
    return Arrays.stream(irregularRows)
        .mapToLong(row -> Arrays.stream(rows[row]).filter(Double::isNaN).count())
        .sum();
  }

  /** Throws an error that names {@code file} if any value is negative. */
  public void checkNonNegative(Path file) {
    for (int row : irregularRows) {
      for (int column = 0; column < names.size(); column++) {
        if (rows[row][column] < 0) {
          throw new InputException(
              file,
              "'%s' is %s at %s; write 0 or more, or leave the cell empty if it is not known"
                  .formatted(names.get(column), Numbers.format(rows[row][column]), getTime(row)));
        }
      }
    }
  }

  /**
   * Returns one profile per column, in the column's unit, for a run that begins at {@code start}. A
   * missing value repeats the last known rate, and the rate is 0 before the first.
   */
  public List<RateProfile> createProfiles(Instant start) {
    return new SeriesPlayback(timesMs, rows, fillForward(), start).createProfiles();
  }

  /** Returns the rows with missing values filled forward; only rows with one are copied. */
  private double[][] fillForward() {
    double[][] filled = rows.clone();
    for (int row : irregularRows) {
      for (int column = 0; column < names.size(); column++) {
        if (Double.isNaN(rows[row][column])) {
          filled[row] = filled[row] == rows[row] ? rows[row].clone() : filled[row];
          filled[row][column] = row == 0 ? 0 : filled[row - 1][column];
        }
      }
    }
    return filled;
  }
}
