package org.payrequire.delay;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.payrequire.io.Excerpts;
import org.payrequire.io.InputException;
import org.payrequire.io.NameSuggester;
import org.payrequire.io.csv.CsvFile;
import org.payrequire.io.csv.TimeColumnDetector;

/**
 * A CSV table of network counters, stored by column.
 *
 * @param lineNumbers each row's line in {@code file}
 * @param timeColumns a column of timestamps or numbers, or a date and a time of day, or none
 * @param warnings what was skipped in the file
 */
public record CounterTable(
    Path file,
    List<CounterColumn> columns,
    long[] lineNumbers,
    List<CounterColumn> timeColumns,
    List<String> warnings) {
  private static final int MAX_COLUMNS = 1000;
  private static final long MAX_CELLS = 20_000_000;

  /** Reads a CSV file. It skips unnamed columns without times, such as a pandas index. */
  public static CounterTable read(Path file) {
    return CsvFile.read(file, CounterTable::read);
  }

  private static CounterTable read(CsvFile csv) {
    if (csv.getColumnNames().size() > MAX_COLUMNS) {
      throw new InputException(
          csv.getFile(), "more than the limit of " + MAX_COLUMNS + " columns; leave some out");
    }
    List<Integer> timeIndices = TimeColumnDetector.findColumns(csv);
    Map<Integer, CounterColumnReader> readers = new LinkedHashMap<>();
    for (int index = 0; index < csv.getColumnNames().size(); index++) {
      if (!csv.getColumnNames().get(index).isEmpty() || timeIndices.contains(index)) {
        readers.put(index, new CounterColumnReader(csv, index));
      }
    }
    List<Long> lineNumbers = new ArrayList<>();
    csv.forEachDataRow(
        row -> {
          if ((lineNumbers.size() + 1L) * readers.size() > MAX_CELLS) {
            throw row.createError("more than the limit of " + MAX_CELLS + " cells; use fewer rows");
          }
          lineNumbers.add(row.getLine());
          readers.values().forEach(reader -> reader.addCell(row));
        });
    if (lineNumbers.isEmpty()) {
      throw new InputException(csv.getFile(), "no rows below the header");
    }
    Map<Integer, CounterColumn> columns = new LinkedHashMap<>();
    readers.forEach((index, reader) -> columns.put(index, reader.buildColumn()));
    return new CounterTable(
        csv.getFile(),
        List.copyOf(columns.values()),
        lineNumbers.stream().mapToLong(Long::longValue).toArray(),
        timeIndices.stream().map(columns::get).toList(),
        csv.listWarnings());
  }

  public int countRows() {
    return lineNumbers.length;
  }

  boolean haveEqualCells(int row, int otherRow) {
    return columns.stream()
        .allMatch(column -> column.getCategory(row).equals(column.getCategory(otherRow)));
  }

  /** Finds a column, matching names as {@link CsvFile#findColumn} does. */
  public Optional<CounterColumn> findColumn(String name) {
    String key = CsvFile.normalizeName(name.strip());
    return columns.stream().filter(c -> CsvFile.normalizeName(c.name()).equals(key)).findFirst();
  }

  public CounterColumn getColumn(String name) {
    Optional<CounterColumn> column = findColumn(name);
    if (column.isEmpty()) {
      String hint = NameSuggester.suggest(name, columns.stream().map(CounterColumn::name).toList());
      throw new InputException(file, "no column '" + name + "'; " + hint);
    }
    return column.get();
  }

  /** Throws an {@link InputException} if {@code column} has a text cell. */
  public void requireNumbers(CounterColumn column) {
    int row = column.textRows().nextSetBit(0);
    if (row >= 0) {
      throw createRowError(
          row,
          "column '%s' holds '%s'; write a number such as 12.5, or leave the cell empty"
              .formatted(column.name(), Excerpts.truncate(column.getSpelling(row))));
    }
  }

  public InputException createRowError(int row, String problem) {
    return new InputException(file, lineNumbers[row], problem);
  }
}
