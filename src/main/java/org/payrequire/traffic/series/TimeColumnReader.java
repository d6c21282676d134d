package org.payrequire.traffic.series;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.payrequire.io.Excerpts;
import org.payrequire.io.InputException;
import org.payrequire.io.Numbers;
import org.payrequire.io.csv.CsvFile;
import org.payrequire.io.csv.CsvRow;
import org.payrequire.io.csv.TimeColumnDetector;
import org.payrequire.io.time.DateNotations;
import org.payrequire.io.time.TimestampParser;
import org.payrequire.units.QuantityName;
import org.payrequire.units.Unit;

/** Collects a table's timestamps and parses them together, as one may determine the notation. */
public final class TimeColumnReader {
  private static final Pattern ENDS_IN_TIME_OF_DAY =
      Pattern.compile("(?i)[T\\h]\\d\\d?:\\d\\d(:[\\d.,]+)?\\h*([AP]M)?$");

  private final CsvFile table;
  private final List<Integer> columns;

  /** The zone that the header names, as in {@code Time (UTC+1)}; null if it names none. */
  private final @Nullable ZoneId zone;

  private final List<String> texts = new ArrayList<>();
  private final List<Long> lines = new ArrayList<>();

  TimeColumnReader(CsvFile table) {
    this.table = table;
    this.columns = TimeColumnDetector.findColumns(table);
    if (columns.isEmpty()) {
      throw table.createError(
          "no column 'time', and none holds dates or Unix times; the header has "
              + Excerpts.truncate(String.join(", ", table.getColumnNames())));
    }
    if (TimestampParser.isTimestamp(table.getColumnName(columns.get(0)))) {
      throw table.createError(
          "the first row holds a time, not names; add a header such as time,rate_mbps");
    }
    try {
      this.zone = DateNotations.findZone(getName()).orElse(null);
    } catch (InputException e) {
      throw table.createError(String.valueOf(e.getMessage()));
    }
  }

  /** Reads the times of the data rows that have one, in milliseconds since 1970, by line number. */
  public static Map<Long, Long> readTimesMsByLine(CsvFile table) {
    TimeColumnReader reader = new TimeColumnReader(table);
    table.forEachDataRow(
        row -> {
          if (reader.acceptRow(row)) {
            reader.addRow(row);
          }
        });
    Map<Long, Long> timesByLine = new HashMap<>();
    long[] timesMs = reader.parseTimesMs();
    for (int row = 0; row < timesMs.length; row++) {
      timesByLine.put(reader.lines.get(row), timesMs[row]);
    }
    return timesByLine;
  }

  private String getName() {
    return table.getColumnName(columns.get(columns.size() - 1));
  }

  /** Returns whether the column gives the rows' time, or another one, such as an interval's end. */
  boolean isTime(int column) {
    return columns.contains(column) || TimeColumnDetector.holdsTimestamps(table, column);
  }

  /** Returns whether the row has a time. If it has none, it is counted as left out. */
  boolean acceptRow(CsvRow row) {
    for (int column : columns) {
      if (row.isMissing(column)) {
        row.skipForMissing(column);
        return false;
      }
    }
    return true;
  }

  String getText(CsvRow row) {
    String first = row.getText(columns.get(0));
    return columns.size() == 1 ? first : first + " " + row.getText(columns.get(1));
  }

  /** Records the row's timestamp, and returns its index in {@link #parseTimesMs}. */
  int addRow(CsvRow row) {
    texts.add(getText(row));
    lines.add(row.getLine());
    return texts.size() - 1;
  }

  long[] parseTimesMs() {
    if (texts.isEmpty()) {
      throw table.createError("no rows below the header; add one for each time");
    }
    TimestampParser parser = TimestampParser.forColumn(texts);
    if (parser.readsSerialDays() && QuantityName.parse(getName()).kind() == Unit.TIME) {
      throw table.createError(
          "column '%s' holds elapsed times; write dates or Unix times".formatted(getName()));
    }
    long[] timesMs = new long[texts.size()];
    for (int i = 0; i < timesMs.length; i++) {
      try {
        Instant time = parser.read(texts.get(i));
        if (zone != null
            && (parser.readsSerialDays() || ENDS_IN_TIME_OF_DAY.matcher(texts.get(i)).find())) {
          time = LocalDateTime.ofInstant(time, ZoneOffset.UTC).atZone(zone).toInstant();
        }
        timesMs[i] = time.toEpochMilli();
      } catch (InputException e) {
        throw new InputException(table.getFile(), lines.get(i), String.valueOf(e.getMessage()));
      }
    }
    return timesMs;
  }

  InputException createConflictError(
      int row, int previousRow, String name, double value, double previousValue) {
    String time =
        "the time '%s' is also on line %s".formatted(texts.get(row), lines.get(previousRow));
    String values = Numbers.format(previousValue) + " and not " + Numbers.format(value);
    String remedy =
        "keep one row, or if the clocks went back give each time its offset, such as +02:00";
    String problem = "%s, where '%s' is %s; %s".formatted(time, name, values, remedy);
    return new InputException(table.getFile(), lines.get(row), problem);
  }
}
