package org.payrequire.agents.prediction;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.payrequire.control.TrafficHistory.HistoricalSeries;
import org.payrequire.forecast.MatrixForecastMethod;

/**
 * The predictor's series of one kind, by key. A {@link MatrixForecastMethod} forecasts them
 * together, and any other method forecasts each alone.
 */
final class SeriesGroup<K> {
  private final PredictorSettings settings;
  private final Map<K, HistoricalSeries> history;
  private final Map<K, OnlineForecastSeries> seriesByKey = new LinkedHashMap<>();
  private final @Nullable ForecastModel matrixModel;

  SeriesGroup(PredictorSettings settings, Map<K, HistoricalSeries> history) {
    this.settings = settings;
    this.history = history;
    matrixModel =
        settings.method() instanceof MatrixForecastMethod
            ? new ForecastModel(settings, "matrix")
            : null;
  }

  /** Returns the series of {@code key}, and creates it from its history if it is new. */
  OnlineForecastSeries getSeries(K key) {
    OnlineForecastSeries series = seriesByKey.get(key);
    if (series == null) {
      ForecastModel model =
          matrixModel == null ? new ForecastModel(settings, key.toString()) : matrixModel;
      series = new OnlineForecastSeries(settings, model, history.get(key));
      seriesByKey.put(key, series);
    }
    return series;
  }

  /** Records a sample. A series begins with its first positive one. */
  void recordSample(K key, double value) {
    if (value > 0 || seriesByKey.containsKey(key)) {
      getSeries(key).recordSample(value);
    }
  }

  /** Forecasts all series after {@code slotCount} slots, and passes each to {@code action}. */
  void updateForecasts(int slotCount, BiConsumer<K, OnlineForecastSeries> action) {
    updateForecasts(slotCount, List.copyOf(seriesByKey.values()));
    seriesByKey.forEach(action);
  }

  /** Forecasts {@code series}, which are of this group, after {@code slotCount} slots. */
  void updateForecasts(int slotCount, List<OnlineForecastSeries> series) {
    if (matrixModel == null) {
      series.forEach(single -> single.model.updateForecasts(List.of(single), slotCount));
    } else {
      matrixModel.updateForecasts(series, slotCount);
    }
  }
}
