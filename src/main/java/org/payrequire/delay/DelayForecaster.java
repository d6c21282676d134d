package org.payrequire.delay;

import java.util.List;
import java.util.Map;
import org.payrequire.io.csv.CsvFile;
import org.payrequire.ml.Regressor;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Time;

/** Applies a {@link DelayModel} to one reading of a link's counters at a time. */
public final class DelayForecaster {
  private final DelayModel model;
  private final Regressor regressor;
  private final List<String> counterNames;
  private final double msPerUnit;

  /** Creates a forecaster. A target whose name has no unit of time is taken to be in ms. */
  public DelayForecaster(DelayModel model) {
    this.model = model;
    regressor = model.toRegressor();
    counterNames = model.inputs().stream().map(in -> CsvFile.normalizeName(in.name())).toList();
    msPerUnit = Time.parse("1 " + model.findTargetUnit().orElse("ms")).millis();
  }

  /** Returns the normalized names of the counters that the model reads. */
  public List<String> getCounterNames() {
    return counterNames;
  }

  /** Returns how far ahead the model predicts; 0 if it estimates the present delay. */
  public long getHorizonNs() {
    return Time.ofSeconds(model.horizonS()).nanos();
  }

  /** Returns the peak delay within the horizon. An absent counter counts as a missing value. */
  public double forecastDelayMs(Map<String, String> counters) {
    double[] features =
        Vectors.generate(
            counterNames.size(),
            i -> model.inputs().get(i).encode(counters.getOrDefault(counterNames.get(i), "")));
    return msPerUnit * regressor.predict(features);
  }
}
