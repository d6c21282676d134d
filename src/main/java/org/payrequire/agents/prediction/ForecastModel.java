package org.payrequire.agents.prediction;

import java.util.ArrayList;
import java.util.List;
import org.payrequire.forecast.ForecastMethod;
import org.payrequire.forecast.Forecaster;
import org.payrequire.forecast.Grid;
import org.payrequire.forecast.History;
import org.payrequire.forecast.MatrixForecastMethod;
import org.payrequire.forecast.MatrixForecastMethod.MatrixForecaster;
import org.payrequire.forecast.Task;
import org.payrequire.io.ProgressListener;
import org.payrequire.statistics.Vectors;

/**
 * The forecasters of the next two slots for one series, or for all series of a matrix. They are
 * fitted again when the history has grown by half, and at least every week.
 */
final class ForecastModel {
  private static final int HOURS_PER_DAY = 24;

  private final ForecastMethod method;
  private final Task task;
  private final int rowsPerDay;
  private List<OnlineForecastSeries> fittedSeries = List.of();
  private List<MatrixForecaster> forecasters = List.of();
  private boolean[] hasFalseAlarms = {};
  private int retrySlot;
  private int refitSlot;

  ForecastModel(PredictorSettings settings, String name) {
    method = settings.method();
    task =
        Task.ahead(2, settings.seed().named(name)).withFeatureSet(settings.options().featureSet());
    rowsPerDay = settings.timeIndex().rowsPerDay();
  }

  /** Completes the first {@code slotCount} slots of {@code series}, and forecasts the next two. */
  void updateForecasts(List<OnlineForecastSeries> series, int slotCount) {
    series.forEach(column -> column.completeSlots(slotCount));
    if (slotCount >= retrySlot && (slotCount >= refitSlot || !fittedSeries.equals(series))) {
      fitForecasters(series, slotCount);
    }
    if (forecasters.isEmpty()) {
      return;
    }
    List<History> histories = new ArrayList<>(fittedSeries.size());
    for (OnlineForecastSeries column : fittedSeries) {
      column.completeSlots(slotCount); // Its contract may have ended since the fit.
      histories.add(column.getHistory());
    }
    double[] currentSlot = forecasters.get(0).forecast(histories);
    double[] nextSlot = forecasters.get(1).forecast(histories);
    for (int index = 0; index < currentSlot.length; index++) {
      OnlineForecastSeries column = fittedSeries.get(index);
      double maxValue = hasFalseAlarms[index] ? column.getLatestValue() : Double.POSITIVE_INFINITY;
      column.applyForecast(
          Math.min(maxValue, currentSlot[index]), Math.min(maxValue, nextSlot[index]));
    }
  }

  private void fitForecasters(List<OnlineForecastSeries> series, int slotCount) {
    retrySlot = slotCount + Math.max(1, rowsPerDay / HOURS_PER_DAY);
    List<History> training = series.stream().map(OnlineForecastSeries::getHistory).toList();
    if (training.stream().anyMatch(history -> method.canFit(history, task))) {
      long rowCount = training.stream().mapToLong(rows -> rows.present().count()).max().orElse(0);
      refitSlot = slotCount + (int) Math.min(rowCount / 2, (long) Grid.WEEK_DAYS * rowsPerDay);
      forecasters = List.of(fit(training, task.withHorizon(1)), fit(training, task));
      fittedSeries = List.copyOf(series);
      series.forEach(OnlineForecastSeries::fitLevels);
      hasFalseAlarms =
          method instanceof MatrixForecastMethod
              ? RiseBacktest.findFalseAlarms(
                  forecasters, training, Vectors.extract(series, OnlineForecastSeries::getMinRise))
              : new boolean[series.size()];
    }
  }

  private MatrixForecaster fit(List<History> training, Task horizonTask) {
    if (method instanceof MatrixForecastMethod matrixMethod) {
      return matrixMethod.fit(training, horizonTask, ProgressListener.NONE);
    }
    Forecaster forecaster = method.fit(training.get(0), horizonTask);
    return histories -> new double[] {forecaster.forecast(histories.get(0))};
  }
}
