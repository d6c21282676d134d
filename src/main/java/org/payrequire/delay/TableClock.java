package org.payrequire.delay;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.payrequire.io.csv.CsvFile;
import org.payrequire.statistics.Vectors;
import org.payrequire.traffic.series.TimeColumnReader;
import org.payrequire.traffic.series.TimeSeries;
import org.payrequire.units.Time;

/**
 * The rows of a {@link CounterTable} in time order, as one link's measurements. A row holds until
 * the next one, and the last for the median interval.
 */
public final class TableClock {
  private final int[] rows;
  private final long[] timesMs;
  private final long medianIntervalMs;

  private TableClock(int[] rows, long[] timesMs) {
    this.rows = rows;
    this.timesMs = timesMs;
    medianIntervalMs = TimeSeries.computeMedianIntervalMs(timesMs);
  }

  /**
   * Reads the times of {@code table} from its file. Rows without a time are left out.
   *
   * @throws InputException if the table has no timestamps, or two different rows have the same time
   */
  public static TableClock of(CounterTable table) {
    Map<Long, Long> timesByLine = CsvFile.read(table.file(), TimeColumnReader::readTimesMsByLine);
    SortedMap<Long, Integer> rowsByTime = new TreeMap<>();
    for (int row = 0; row < table.countRows(); row++) {
      Long timeMs = timesByLine.get(table.lineNumbers()[row]);
      Integer otherRow = timeMs == null ? null : rowsByTime.putIfAbsent(timeMs, row);
      if (otherRow != null && !table.haveEqualCells(row, otherRow)) {
        throw table.createRowError(
            row,
            ("line %s has the same time, to the millisecond, and other values; keep one row for"
                    + " each time, or write the times with fractions of a second or with offsets")
                .formatted(table.lineNumbers()[otherRow]));
      }
    }
    return new TableClock(
        rowsByTime.values().stream().mapToInt(Integer::intValue).toArray(),
        rowsByTime.keySet().stream().mapToLong(Long::longValue).toArray());
  }

  /** Returns the indices of the table's rows, in time order. */
  public int[] listRows() {
    return rows.clone();
  }

  /** Returns the time of the row at {@code index} in {@link #listRows}. */
  public Instant getTime(int index) {
    return Instant.ofEpochMilli(timesMs[index]);
  }

  /** Returns when the last row ends. A single row never ends. */
  public Instant getEnd() {
    return rows.length == 1 ? Instant.MAX : getTime(rows.length - 1).plusMillis(medianIntervalMs);
  }

  public long getMedianIntervalMs() {
    return medianIntervalMs;
  }

  /** Returns the index in {@link #listRows} of the row that holds at {@code time}, or -1. */
  public int findIndex(Instant time) {
    int index = Arrays.binarySearch(timesMs, time.toEpochMilli());
    return index >= 0 ? index : -index - 2;
  }

  /** Returns the longest time between two rows, of those intervals that overlap the given one. */
  public long findMaxIntervalMs(Instant start, Instant end) {
    int lastIndex = Math.min(findIndex(end.minusMillis(1)) + 1, rows.length - 1);
    return IntStream.range(Math.max(0, findIndex(start)), lastIndex)
        .mapToLong(index -> timesMs[index + 1] - timesMs[index])
        .max()
        .orElse(0);
  }

  /**
   * Returns, for each row of the table, the maximum of {@code values} over the later rows within
   * {@code horizon}. It is NaN if none of them has a value, or if the row has no time.
   */
  public double[] computeFuturePeaks(double[] values, Time horizon) {
    double[] peaks = Vectors.generate(values.length, row -> Double.NaN);
    // The window's indices whose values no earlier one in the window reaches, in time order.
    Deque<Integer> candidates = new ArrayDeque<>();
    for (int index = rows.length - 1; index >= 0; index--) {
      while (!candidates.isEmpty()
          && timesMs[candidates.getLast()] - timesMs[index] > horizon.millis()) {
        candidates.removeLast();
      }
      if (!candidates.isEmpty()) {
        peaks[rows[index]] = values[rows[candidates.getLast()]];
      }
      double value = values[rows[index]];
      if (!Double.isNaN(value)) {
        while (!candidates.isEmpty() && values[rows[candidates.getFirst()]] <= value) {
          candidates.removeFirst();
        }
        candidates.addFirst(index);
      }
    }
    return peaks;
  }
}
