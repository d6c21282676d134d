package org.payrequire.analysis.delay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.payrequire.analysis.delay.DelayStudyConfig.Split;
import org.payrequire.delay.CounterColumn;
import org.payrequire.delay.CounterTable;
import org.payrequire.delay.TableClock;
import org.payrequire.io.InputException;
import org.payrequire.io.time.TimestampParser;
import org.payrequire.statistics.Vectors;

/**
 * The rows of a table that have a target value, split into training and test rows.
 *
 * @param targets by row, the value to predict: the target's own, or its peak within the horizon
 * @param trainingRows in time order or in random order, according to {@code kind}
 * @param testRows in file order
 * @param timeColumns one column of timestamps or numbers, a date and a time of day, or none
 */
record TrainTestSplit(
    Split kind,
    double[] targets,
    int[] trainingRows,
    int[] testRows,
    List<CounterColumn> timeColumns) {
  private static final double TRAINING_SHARE = 0.7;
  private static final int MIN_ROWS = 20;

  /** Splits {@code table}, and appends to {@code warnings}. */
  static TrainTestSplit of(CounterTable table, DelayStudyConfig config, List<String> warnings) {
    CounterColumn target = table.getColumn(config.target());
    table.requireNumbers(target);
    TableClock clock = config.horizon().nanos() == 0 ? null : readClock(table, config);
    double[] targets =
        clock == null
            ? target.numbers()
            : clock.computeFuturePeaks(target.numbers(), config.horizon());
    String label =
        "'" + target.name() + "'" + (clock == null ? "" : " within the next " + config.horizon());
    int[] rows = Vectors.listIndices(table.countRows());
    rows = selectRows(table, rows, row -> !Double.isNaN(targets[row]), label, warnings);
    List<CounterColumn> times =
        config.time() == null
            ? table.timeColumns().stream().filter(column -> !column.equals(target)).toList()
            : List.of(table.getColumn(config.time()));
    boolean hasTimes = !times.isEmpty();
    Split kind = Objects.requireNonNullElse(config.split(), hasTimes ? Split.TIME : Split.RANDOM);
    if (kind == Split.RANDOM) {
      Vectors.shuffle(rows, config.seed().named("split").random());
      if (hasTimes) {
        warnings.add(
            "the table has times, so a random split underestimates the error: rows adjacent in time to a test row are used for training");
      }
    } else if (hasTimes) {
      IntPredicate hasTime = row -> times.stream().noneMatch(column -> column.isMissing(row));
      rows = sortByTime(table, times, selectRows(table, rows, hasTime, "'time'", warnings));
    } else {
      throw new InputException(
          table.file(),
          "no column of times to split by; name one with --time, or use --split random");
    }
    int[] trainingRows = Arrays.copyOf(rows, (int) Math.round(TRAINING_SHARE * rows.length));
    int[] testRows = Arrays.stream(rows).skip(trainingRows.length).sorted().toArray();
    if (clock != null && kind == Split.TIME) {
      // A training row whose horizon includes a test row would learn that row's target.
      double[] isTestRow = new double[targets.length];
      Arrays.stream(testRows).forEach(row -> isTestRow[row] = 1);
      double[] seesTestRow = clock.computeFuturePeaks(isTestRow, config.horizon());
      trainingRows = Arrays.stream(trainingRows).filter(row -> seesTestRow[row] == 0).toArray();
      if (trainingRows.length < MIN_ROWS / 2) {
        throw new InputException(
            table.file(),
            "--horizon %s leaves %s training rows before the test rows; write a shorter one"
                .formatted(config.horizon(), trainingRows.length));
      }
    }
    return new TrainTestSplit(kind, targets, trainingRows, testRows, times);
  }

  private static TableClock readClock(CounterTable table, DelayStudyConfig config) {
    if (config.time() != null && !table.timeColumns().contains(table.getColumn(config.time()))) {
      throw new InputException(
          table.file(),
          "--horizon needs the times that a run would read, which are not those of --time '%s'; name that column 'time'"
              .formatted(config.time()));
    }
    return TableClock.of(table);
  }

  /** Sorts {@code rows}, which must all have a time, in ascending order. The sort is stable. */
  private static int[] sortByTime(CounterTable table, List<CounterColumn> columns, int[] rows) {
    List<Comparator<Integer>> keys = new ArrayList<>();
    for (CounterColumn column : columns) {
      double[] times =
          column.countTextCells() > 0 ? parseTimes(table, column, rows) : column.numbers();
      keys.add(Comparator.comparingDouble(row -> times[row]));
    }
    Comparator<Integer> order = keys.stream().reduce(Comparator::thenComparing).orElseThrow();
    return Arrays.stream(rows).boxed().sorted(order).mapToInt(Integer::intValue).toArray();
  }

  private static double[] parseTimes(CounterTable table, CounterColumn column, int[] rows) {
    List<String> cells = column.textRows().stream().mapToObj(column::getSpelling).toList();
    TimestampParser parser = TimestampParser.forColumn(cells);
    double[] times = new double[table.countRows()];
    for (int row : rows) {
      try {
        times[row] = (double) parser.read(column.getCategory(row)).toEpochMilli();
      } catch (InputException e) {
        throw table.createRowError(row, "column '" + column.name() + "': " + e.getMessage());
      }
    }
    return times;
  }

  /** Returns the rows that have a value for {@code name}, and warns of the others. */
  private static int[] selectRows(
      CounterTable table, int[] rows, IntPredicate hasValue, String name, List<String> warnings) {
    int[] selected = Arrays.stream(rows).filter(hasValue).toArray();
    if (selected.length < MIN_ROWS) {
      throw new InputException(
          table.file(),
          "%s rows have a value for %s; training and testing need at least %s"
              .formatted(selected.length, name, MIN_ROWS));
    }
    if (selected.length < rows.length) {
      warnings.add(
          "%s rows have no %s and are left out".formatted(rows.length - selected.length, name));
    }
    return selected;
  }
}
