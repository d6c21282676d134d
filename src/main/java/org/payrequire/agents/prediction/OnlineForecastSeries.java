package org.payrequire.agents.prediction;

import static org.payrequire.routing.MeasurementRounding.roundRate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.DemandForecast;
import org.payrequire.control.LevelForecast;
import org.payrequire.control.TrafficHistory;
import org.payrequire.forecast.Grid;
import org.payrequire.forecast.History;
import org.payrequire.forecast.Provisioning;
import org.payrequire.forecast.Task;
import org.payrequire.forecast.TrafficLevels;
import org.payrequire.routing.Port;

/**
 * One of the predictor's time series, with a row per slot. It turns the point forecasts of a {@link
 * ForecastModel} into a traffic level and the rates to provision.
 */
final class OnlineForecastSeries {
  /** A smaller rise, in level widths, is not rounded up to its level. */
  private static final double MIN_RISE_WIDTHS = 0.5;

  final ForecastModel model;
  private final Grid timeIndex;
  private final int historyRowCount;
  private final boolean provisionsLevel;

  private final ForecastErrors errors = new ForecastErrors();
  private double[] values;
  private int length;
  private double latestValue = Double.NaN;
  private TrafficLevels levels = TrafficLevels.ofMaximum(0, Task.DEFAULT_LEVELS);

  /** The method's forecast for the current slot, even if it is not used; NaN without one. */
  private double methodForecast = Double.NaN;

  private DemandForecast forecast = DemandForecast.ofConstant(0);
  private int level;
  private double provisionedValue;

  /** Creates a series that {@code model} forecasts, alone or as a column of a matrix. */
  OnlineForecastSeries(
      PredictorSettings settings,
      ForecastModel model,
      TrafficHistory.@Nullable HistoricalSeries historicalSeries) {
    this.model = model;
    timeIndex = settings.timeIndex();
    historyRowCount = settings.historyRowCount();
    provisionsLevel = settings.options().provisioning() == Provisioning.LEVEL;

    values = new double[historyRowCount];
    length = historyRowCount;
    for (int row = 0; row < historyRowCount; row++) {
      long endNs = (row + 1L - historyRowCount) * timeIndex.step().nanos() - 1;
      values[row] =
          historicalSeries != null && -endNs <= historicalSeries.lengthNs()
              ? historicalSeries.getValueAt(endNs)
              : Double.NaN;
      latestValue = values[row];
    }
  }

  /** Records a sample. It holds until the next one, since monitors report only changes. */
  void recordSample(double value) {
    latestValue = value;
  }

  /** Returns the latest sample, or 0 if there is none. */
  double getLatestValue() {
    return Double.isNaN(latestValue) ? 0 : latestValue;
  }

  History getHistory() {
    return new History(values, length, timeIndex);
  }

  /** Completes the first {@code slotCount} slots of the run, and discards the last forecast. */
  void completeSlots(int slotCount) {
    int rowCount = historyRowCount + slotCount;
    if (rowCount > values.length) {
      values = Arrays.copyOf(values, rowCount + rowCount / 4);
    }
    if (rowCount > length) {
      scoreForecast();
      Arrays.fill(values, length, rowCount, Double.NaN);
      values[rowCount - 1] = latestValue;
      length = rowCount;
    }
    methodForecast = Double.NaN;
    provisionedValue = getLatestValue();
    forecast = DemandForecast.ofConstant(roundRate(provisionedValue));
  }

  private void scoreForecast() {
    if (canForecast()) {
      errors.recordError(latestValue - forecast.currentSlotMbps());
      double change = latestValue - values[length - 1];
      if (!Double.isNaN(change)) {
        errors.recordComparison(latestValue - methodForecast, change, levels.width());
      }
    }
  }

  /** Divides the range of the history, on which a model has just been fitted, into levels. */
  void fitLevels() {
    levels = TrafficLevels.of(getHistory(), Task.DEFAULT_LEVELS);
  }

  /**
   * Takes a method's point forecasts for the current slot and the next. The latest sample replaces
   * them while the method is inaccurate.
   */
  void applyForecast(double currentSlot, double nextSlot) {
    if (Double.isNaN(latestValue)) {
      return;
    }
    methodForecast = sanitizeForecast(currentSlot);
    boolean isTrusted = !errors.isMethodInaccurate(levels.width());
    double current = isTrusted ? methodForecast : latestValue;
    double peak = isTrusted ? Math.max(current, sanitizeForecast(nextSlot)) : latestValue;

    if (provisionsLevel) {
      double quantile = current + errors.getQuantileOffset();
      level = levels.findLevel(quantile);
      provisionedValue = Math.max(quantile, levels.getUpperBound(level));
      int peakLevel = levels.findLevel(peak);
      if (peakLevel > levels.findLevel(latestValue) && peak - latestValue > getMinRise()) {
        peak = Math.max(peak, levels.getUpperBound(peakLevel));
      }

    } else {
      level = levels.findLevel(current);
      provisionedValue = current;
    }
    double surge = Math.max(0, provisionedValue - peak);
    forecast = new DemandForecast(roundRate(current), roundRate(peak), roundRate(surge));
  }

  /** Returns the least rise that is significant for this series. */
  double getMinRise() {
    return MIN_RISE_WIDTHS * levels.width();
  }

  private double sanitizeForecast(double value) {
    return Double.isFinite(value) ? Math.max(0, value) : latestValue;
  }

  /** Returns false while the series is too short, so that its latest value is the forecast. */
  boolean canForecast() {
    return !Double.isNaN(methodForecast);
  }

  DemandForecast getForecast() {
    return forecast;
  }

  /** Returns the rate to provision in the current slot. */
  double getProvisionedValue() {
    return provisionedValue;
  }

  /** Returns the level of the current slot, for a series that {@link #canForecast}. */
  LevelForecast createLevelForecast(@Nullable String customer, @Nullable Port port) {
    return new LevelForecast(customer, port, levels, level);
  }
}
