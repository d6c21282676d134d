package org.payrequire.delay;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.payrequire.io.csv.CsvFile;

/** A link's radio counters over time. */
public final class CounterSeries {
  private final List<CounterColumn> columns;
  private final TableClock clock;
  private final int[] rows;

  /** Creates the series of {@code columns}, which belong to the table of {@code clock}. */
  public CounterSeries(List<CounterColumn> columns, TableClock clock) {
    this.columns = List.copyOf(columns);
    this.clock = clock;
    rows = clock.listRows();
  }

  /**
   * Returns the cells of the row that holds at {@code time}, by normalized column name, as {@link
   * CounterColumn#formatCounter} spells them. The table must cover that time.
   */
  public Map<String, String> getCounters(Instant time) {
    int row = rows[clock.findIndex(time)];
    Map<String, String> counters = new TreeMap<>();
    for (CounterColumn column : columns) {
      counters.put(CsvFile.normalizeName(column.name()), column.formatCounter(row));
    }
    return counters;
  }
}
