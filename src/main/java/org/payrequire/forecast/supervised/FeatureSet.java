package org.payrequire.forecast.supervised;

import java.util.Arrays;
import org.payrequire.forecast.Grid;
import org.payrequire.forecast.History;
import org.payrequire.forecast.SeriesWindows;
import org.payrequire.forecast.Task;

/** The four feature sets of the traffic-level paper, in its order. */
public enum FeatureSet {
  LATEST(1, false, 0),
  WINDOW(10, false, 0),
  CLOCK(10, true, 0),
  TWO_WEEKS(10, true, 14);

  private static final int DAY_MINUTES = 1440;

  private final int window;
  private final boolean hasTimeFeatures;
  private final int days;

  FeatureSet(int window, boolean hasTimeFeatures, int days) {
    this.window = window;
    this.hasTimeFeatures = hasTimeFeatures;
    this.days = days;
  }

  static FeatureSet of(Task task) {
    return values()[task.featureSet() - 1];
  }

  /** Returns how many earlier days are features: at most half of the days in {@code training}. */
  int countEarlierDays(History training, int horizon) {
    long rowCount = training.present().count();
    long lookbackRows = Math.min(rowCount / 2, rowCount - horizon - SeriesWindows.MIN_SAMPLES);
    return (int) Math.max(0, Math.min(days, lookbackRows / training.grid().rowsPerDay()));
  }

  /** Returns the number of rows that must precede the latest one. */
  int getLookbackRows(Grid grid, int dayCount) {
    return Math.max(window, dayCount * grid.rowsPerDay()) - 1;
  }

  /** Returns the latest values, the target's minute and weekday, and the values on earlier days. */
  public double[] computeFeatures(History history, int horizon) {
    return computeFeatures(history, horizon, days);
  }

  /** As {@link #computeFeatures(History, int)}, with {@code dayCount} earlier days. */
  double[] computeFeatures(History history, int horizon, int dayCount) {
    double[] latest = SeriesWindows.getLatestValues(history, window);
    double[] features = Arrays.copyOf(latest, window + (hasTimeFeatures ? 2 : 0) + dayCount);
    int target = history.length() - 1 + horizon;
    if (hasTimeFeatures) {
      features[window] = Math.rint(history.grid().getDayFraction(target) * DAY_MINUTES);
      features[window + 1] = history.grid().getWeekday(target);
    }
    for (int day = 1; day <= dayCount; day++) {
      double value = history.at(target - day * history.grid().rowsPerDay());
      features[window + 1 + day] = Double.isNaN(value) ? features[0] : value;
    }
    return features;
  }
}
