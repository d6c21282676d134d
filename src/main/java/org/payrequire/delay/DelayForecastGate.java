package org.payrequire.delay;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Decides which of one link's delay forecasts are worth acting on. It scores each forecast of a
 * rise against the peak that is measured within its horizon, and passes none while their recent
 * errors exceed those of the last measured delay. Scoring continues meanwhile.
 *
 * <p>Other forecasts are not scored: the owner of a port counts the larger of the forecast and the
 * measured delay, so they change nothing. Errors are squared, which is the loss that the models
 * minimize.
 */
public final class DelayForecastGate {
  /** A forecast below this multiple of a delay is no rise above it. */
  private static final double MIN_RISE_FACTOR = 1.5;

  /** The weight of the earlier errors when a forecast is scored. */
  private static final double ERROR_DECAY_FACTOR = 0.95;

  /** Longer delays count as this one, so that a single outage cannot outweigh many errors. */
  private static final double MAX_SCORED_DELAY_MS = 1000;

  /** An unscored model has the credit of one error of this size, which decays like the others. */
  private static final double INITIAL_CREDIT_MS = 250;

  private final long horizonNs;
  private final Deque<PendingForecast> pendingForecasts = new ArrayDeque<>();
  private boolean isForecastHigh;
  private double minMeasuredMs = Double.POSITIVE_INFINITY;

  /** The decayed sum of the model's errors, less those of the last measured delay. */
  private double excessError = -INITIAL_CREDIT_MS * INITIAL_CREDIT_MS;

  /** Creates a gate that scores a forecast on the measurements of the next {@code horizonNs}. */
  public DelayForecastGate(long horizonNs) {
    this.horizonNs = horizonNs;
  }

  /** Adds a measurement with the forecast made from it, and returns whether to act on that. */
  public boolean addSample(long nowNs, double measuredMs, double forecastMs) {
    pendingForecasts.forEach(pending -> pending.peakMs = Math.max(pending.peakMs, measuredMs));
    while (!pendingForecasts.isEmpty() && pendingForecasts.getFirst().dueNs <= nowNs) {
      excessError =
          ERROR_DECAY_FACTOR * excessError + pendingForecasts.removeFirst().computeExcessError();
    }
    if (forecastMs > MIN_RISE_FACTOR * measuredMs) {
      pendingForecasts.add(new PendingForecast(nowNs + horizonNs, measuredMs, forecastMs));
    }
    minMeasuredMs = Math.min(minMeasuredMs, measuredMs);
    boolean wasHigh = isForecastHigh;
    isForecastHigh = forecastMs > MIN_RISE_FACTOR * minMeasuredMs;
    // The first low forecast passes too, so that it replaces the high one before that expires.
    return excessError <= 0 && (isForecastHigh || wasHigh);
  }

  /** A forecast of a rise whose horizon has not ended. */
  private static final class PendingForecast {
    private final long dueNs;
    private final double measuredMs;
    private final double forecastMs;
    private double peakMs;

    PendingForecast(long dueNs, double measuredMs, double forecastMs) {
      this.dueNs = dueNs;
      this.measuredMs = measuredMs;
      this.forecastMs = forecastMs;
    }

    double computeExcessError() {
      return computeError(forecastMs) - computeError(measuredMs);
    }

    private double computeError(double delayMs) {
      double errorMs =
          Math.min(delayMs, MAX_SCORED_DELAY_MS) - Math.min(peakMs, MAX_SCORED_DELAY_MS);
      return errorMs * errorMs;
    }
  }
}
