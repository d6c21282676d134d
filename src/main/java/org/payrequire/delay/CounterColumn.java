package org.payrequire.delay;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.payrequire.io.Numbers;

/**
 * One column of a {@link CounterTable}.
 *
 * @param numbers NaN where the cell is missing or holds text
 * @param spellings null where the cell is empty or a plain number
 * @param textRows the rows whose cell is neither a quantity nor a missing value
 * @param cellUnit the unit to which cells with a unit were converted; empty if there are none
 */
public record CounterColumn(
    String name, double[] numbers, @Nullable String[] spellings, BitSet textRows, String cellUnit) {
  /** A numeric column may have this fraction of text cells, which count as missing. */
  private static final double MAX_TEXT_SHARE = 0.1;

  public boolean isText() {
    long numberCount = Arrays.stream(numbers).filter(Double::isFinite).count();
    return countTextCells() > MAX_TEXT_SHARE * (countTextCells() + numberCount);
  }

  public int countTextCells() {
    return textRows.cardinality();
  }

  boolean holdsText(int row) {
    return textRows.get(row);
  }

  public boolean isMissing(int row) {
    return Double.isNaN(numbers[row]) && !holdsText(row);
  }

  /** Returns the cell as the file has it, or its number if that is all it holds. */
  public String getSpelling(int row) {
    String spelling = spellings[row];
    return spelling == null ? Numbers.format(numbers[row], 15) : spelling;
  }

  /** Returns {@link #getSpelling} in the form in which categories are compared. */
  String getFoldedSpelling(int row) {
    return Normalizer.normalize(getSpelling(row), Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }

  /** Returns the cell as a monitor reports it: its number, or else {@link #getCategory}. */
  String formatCounter(int row) {
    return Double.isNaN(numbers[row]) ? getCategory(row) : Numbers.format(numbers[row], 15);
  }

  /** Returns the cell as a category name. All missing cells have the empty name. */
  public String getCategory(int row) {
    return isMissing(row) ? "" : getFoldedSpelling(row);
  }
}
