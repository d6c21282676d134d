package org.payrequire.delay;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.payrequire.io.InputException;
import org.payrequire.io.csv.CsvFile;
import org.payrequire.io.csv.CsvRow;
import org.payrequire.units.QuantityColumn;
import org.payrequire.units.QuantityName;

/** Collects one column of a {@link CounterTable}. A time of day is read as minutes. */
final class CounterColumnReader {
  /** Squares and sums of squares of such values stay finite. */
  private static final double MAX_VALUE = 1e100;

  private static final Pattern TIME_OF_DAY =
      Pattern.compile("(?i)(\\d\\d?):(\\d\\d)(?::(\\d\\d(?:\\.\\d+)?))?\\h*([AP]M)?");

  /** 4G, 5G, 10B and 12D are categories, unlike 1.2K and 20M. */
  private static final Pattern CATEGORY = Pattern.compile("\\dG|\\d++[a-zA-Z&&[^kKMGT]]");

  private final CsvFile table;
  private final String name;
  private final int index;
  private final QuantityColumn quantities;
  private final DoubleStream.Builder numbers = DoubleStream.builder();
  private final List<@Nullable String> spellings = new ArrayList<>();
  private final BitSet textRows = new BitSet();

  CounterColumnReader(CsvFile table, int index) {
    this.table = table;
    this.name = table.getColumnNames().get(index);
    // Looking a name up refuses one that is repeated.
    this.index = name.isEmpty() ? index : table.requireColumn(name);
    this.quantities = new QuantityColumn(index, () -> QuantityName.parse(name).unit());
  }

  void addCell(CsvRow row) {
    String text = row.getText(index);
    String unit = row.getUnit(index);
    double number;
    if (text.contains(":")) {
      number = parseMinutes(text);
    } else if (unit.length() == 1 && CATEGORY.matcher(text).matches()) {
      number = row.parseNumber(index);
    } else {
      number = quantities.readValue(row, "");
    }
    if (Double.isFinite(number) && Math.abs(number) > MAX_VALUE) {
      throw row.createCellError(index, "is beyond 1e100; leave the cell empty if it is missing");
    }
    textRows.set(spellings.size(), Double.isInfinite(number));
    numbers.add(Double.isInfinite(number) ? Double.NaN : number);
    boolean isPlainNumber = Double.isFinite(number) && (unit.isEmpty() || text.contains(":"));
    spellings.add(isPlainNumber || text.isEmpty() ? null : text);
  }

  /** Returns infinity if {@code text} is not a time of day. */
  private static double parseMinutes(String text) {
    Matcher matcher = TIME_OF_DAY.matcher(text);
    if (!matcher.matches()) {
      return Double.POSITIVE_INFINITY;
    }
    int hour = Integer.parseInt(matcher.group(1));
    if (matcher.group(4) != null) {
      hour = hour % 12 + (matcher.group(4).equalsIgnoreCase("PM") ? 12 : 0);
    }
    double seconds = matcher.group(3) == null ? 0 : Double.parseDouble(matcher.group(3));
    return 60 * hour + Integer.parseInt(matcher.group(2)) + seconds / 60;
  }

  CounterColumn buildColumn() {
    String[] cells = spellings.toArray(String[]::new);
    CounterColumn column =
        new CounterColumn(
            name, numbers.build().toArray(), cells, textRows, quantities.getCellUnit());
    if (quantities.mixesUnits() && !column.isText()) {
      throw new InputException(table.getFile(), quantities.describeMixedUnits(name));
    }
    return column;
  }
}
