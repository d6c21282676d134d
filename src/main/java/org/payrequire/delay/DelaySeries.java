package org.payrequire.delay;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;
import org.payrequire.io.InputException;
import org.payrequire.statistics.Vectors;
import org.payrequire.topology.DelayColumn;
import org.payrequire.units.QuantityName;
import org.payrequire.units.Time;
import org.payrequire.units.Unit;

/** A link's measured delay over time: one column of a table. */
public final class DelaySeries {
  private static final double MAX_DELAY_MS = 3_600_000;

  private final TableClock clock;

  /** The delays in the clock's order. A missing one has the last known value, if there is any. */
  private final double[] delaysMs;

  private final int missingCount;

  /**
   * Reads the column of {@code table} that {@code source} names.
   *
   * @throws InputException if the column is absent, has no unit, or holds anything but delays
   */
  public DelaySeries(CounterTable table, TableClock clock, DelayColumn source) {
    this.clock = clock;
    CounterColumn column = table.getColumn(source.column());
    table.requireNumbers(column);
    double msPerUnit = Time.parse("1 " + findUnit(table, column, source.unit())).millis();
    int[] rows = clock.listRows();
    delaysMs = Vectors.generate(rows.length, index -> msPerUnit * column.numbers()[rows[index]]);
    missingCount = (int) Arrays.stream(delaysMs).filter(Double::isNaN).count();
    if (missingCount == rows.length) {
      throw new InputException(table.file(), "column '" + column.name() + "' has no value");
    }
    for (int index = 0; index < rows.length; index++) {
      if (delaysMs[index] < 0 || delaysMs[index] > MAX_DELAY_MS) {
        throw table.createRowError(
            rows[index],
            "column '%s' holds '%s'; write a delay from 0 to 1 h, or leave the cell empty"
                .formatted(column.name(), column.getSpelling(rows[index])));
      }
      if (index > 0 && Double.isNaN(delaysMs[index])) {
        delaysMs[index] = delaysMs[index - 1];
      }
    }
  }

  private static String findUnit(CounterTable table, CounterColumn column, @Nullable String given) {
    String declared =
        column.cellUnit().isEmpty() ? QuantityName.parse(column.name()).unit() : column.cellUnit();
    String unit = declared.isEmpty() && given != null ? given : declared;
    Optional<BigDecimal> factor = unit.isEmpty() ? Optional.empty() : Unit.TIME.findFactor(unit);
    if (factor.isEmpty()) {
      String problem =
          unit.isEmpty()
              ? "has no unit; add 'unit: ms' beside the link's 'column', or name it in the header"
              : "is in " + unit + ", which is not a unit of time; name a column of delays";
      throw new InputException(table.file(), "column '" + column.name() + "' " + problem);
    }
    if (given != null && !Unit.TIME.findFactor(given).equals(factor)) {
      throw new InputException(
          table.file(),
          "column '%s' is in %s, but the link says 'unit: %s'; remove that key"
              .formatted(column.name(), unit, given));
    }
    return unit;
  }

  /** Returns the time of the first row that has a delay. */
  public Instant getStart() {
    return clock.getTime(Vectors.findIndices(delaysMs.length, i -> delaysMs[i] >= 0)[0]);
  }

  public int getMissingCount() {
    return missingCount;
  }

  /** Returns the median over all rows. It reads the future, so it serves only for warnings. */
  public double computeMedianMs() {
    return StatUtils.percentile(Arrays.stream(delaysMs).filter(ms -> ms >= 0).toArray(), 50);
  }

  /** Returns the delay at {@code time}, which must not precede {@link #getStart}. */
  public Time getDelay(Instant time) {
    return Time.ofMillis(delaysMs[clock.findIndex(time)]);
  }
}
