package org.payrequire.traffic.generator;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.payrequire.io.InputException;
import org.payrequire.topology.LteCell;
import org.payrequire.traffic.series.TimeSeries;
import org.payrequire.units.Seed;
import org.payrequire.units.Time;

/**
 * Generates the radio counters and the delay of one LTE link. The constants are this project's
 * choice and not measurements.
 *
 * <p>The cell's load rises with its users and with a falling SINR. Load above the capacity builds a
 * backlog, which adds to the delay, so the counters usually rise before the delay does. Some
 * disturbances stay below the capacity, and others are too abrupt to show in an earlier row.
 */
public final class CellTraceGenerator {
  private static final List<String> COLUMNS =
      List.of("users", "prb_percent", "sinr_db", "delay_ms");
  private static final int MAX_ROW_COUNT = 1_000_000;
  private static final long ROW_INTERVAL_S = 10;

  private static final double BASE_USERS = 25;
  private static final double BASE_SINR_DB = 15;

  /** The cell is full with this many users at {@link #BASE_SINR_DB}. */
  private static final double CAPACITY_USERS = 70;

  private static final double BASE_DELAY_MS = 12;

  /** The delay that one row of a load of twice the capacity would add. */
  private static final double BACKLOG_MS_PER_ROW = 2000;

  private static final double MAX_BACKLOG_MS = 400;
  private static final double MEAN_QUIET_ROWS = 18;
  private static final double ABRUPT_SHARE = 0.1;

  private final SplittableRandom random;
  private final List<double[]> rows = new ArrayList<>();
  private double backlogMs;

  private CellTraceGenerator(Seed seed) {
    random = seed.named("cell").random();
  }

  /** Returns a row for every 10 s of {@code duration}. */
  public static TimeSeries generate(Seed seed, Instant start, Time duration) {
    long rowCount = duration.nanos() / (ROW_INTERVAL_S * Time.SECOND);
    if (rowCount < 1 || rowCount > MAX_ROW_COUNT) {
      throw new InputException(
          "the duration must give 1 to %s rows of %s s, but is %s"
              .formatted(MAX_ROW_COUNT, ROW_INTERVAL_S, duration));
    }
    CellTraceGenerator generator = new CellTraceGenerator(seed);
    while (generator.rows.size() < rowCount) {
      generator.addEpisode();
    }
    long[] timesMs = new long[(int) rowCount];
    Arrays.setAll(timesMs, row -> start.plusSeconds(row * ROW_INTERVAL_S).toEpochMilli());
    double[][] values = generator.rows.stream().limit(rowCount).toArray(double[][]::new);
    return new TimeSeries(COLUMNS, timesMs, values);
  }

  /** Adds a quiet period, and a disturbance that ramps up, holds and ends at once. */
  private void addEpisode() {
    long quietRows = 3 + Math.round(MEAN_QUIET_ROWS * RandomVariates.nextExponential(random));
    for (int row = 0; row < quietRows; row++) {
      addRow(0, 0);
    }
    double extraUsers = random.nextDouble(20, 65);
    double fadeDb = random.nextDouble(0, 6);
    int rampRows = random.nextDouble() < ABRUPT_SHARE ? 1 : random.nextInt(5, 11);
    int holdRows = random.nextInt(1, 4);
    for (int row = 1; row <= rampRows + holdRows; row++) {
      double share = Math.min(1, (double) row / rampRows);
      addRow(share * extraUsers, share * fadeDb);
    }
  }

  private void addRow(double extraUsers, double fadeDb) {
    double users =
        Math.rint((BASE_USERS + extraUsers) * RandomVariates.nextLogNormal(random, 0.05));
    double sinrDb = BASE_SINR_DB - fadeDb + random.nextDouble(-1, 1);
    double load =
        users / CAPACITY_USERS * computeEfficiency(BASE_SINR_DB) / computeEfficiency(sinrDb);
    backlogMs = Math.max(0, Math.min(MAX_BACKLOG_MS, backlogMs + BACKLOG_MS_PER_ROW * (load - 1)));
    double delayMs =
        (BASE_DELAY_MS + LteCell.computeDelayMs(users) + backlogMs)
            * RandomVariates.nextLogNormal(random, 0.05);
    double prbPercent = Math.min(100, 100 * load * RandomVariates.nextLogNormal(random, 0.05));
    rows.add(
        new double[] {
          users, Math.rint(prbPercent), Math.rint(10 * sinrDb) / 10, Math.rint(10 * delayMs) / 10
        });
  }

  /** Returns Shannon's spectral efficiency, in nats per second per hertz. */
  private static double computeEfficiency(double sinrDb) {
    return StrictMath.log1p(StrictMath.pow(10, sinrDb / 10));
  }
}
