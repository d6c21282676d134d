package org.payrequire.sim.metering;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.payrequire.control.LevelForecast;
import org.payrequire.forecast.Task;
import org.payrequire.forecast.TrafficLevelScore;
import org.payrequire.platform.EventScheduler;
import org.payrequire.sim.recording.RunRecorder;

/**
 * Scores a control plane's level forecasts against the true demand at the end of their slot, and
 * writes {@code levels.csv}.
 */
public final class LevelForecastScorer {
  private final EventScheduler scheduler;
  private final CustomerFlows flows;
  private final RunRecorder recorder;
  private final List<LevelForecast> pendingForecasts = new ArrayList<>();

  /** The number of slots, by actual and then forecast level. */
  private final int[][] confusion = new int[Task.DEFAULT_LEVELS][Task.DEFAULT_LEVELS];

  public LevelForecastScorer(EventScheduler scheduler, CustomerFlows flows, RunRecorder recorder) {
    this.scheduler = scheduler;
    this.flows = flows;
    this.recorder = recorder;
  }

  /** Takes a forecast for the present slot, which is {@code slotNs} long. */
  public void recordForecast(LevelForecast forecast, long slotNs) {
    if (pendingForecasts.isEmpty()) {
      long startNs = scheduler.getNowNs() / slotNs * slotNs;
      scheduler.schedule(
          startNs + slotNs - 1, EventScheduler.Phase.SOLVE, () -> scoreSlot(startNs));
    }
    pendingForecasts.add(forecast);
  }

  private void scoreSlot(long startNs) {
    for (LevelForecast forecast : pendingForecasts) {
      double actualMbps = findDemandMbps(forecast);
      if (!Double.isNaN(actualMbps)) {
        int actualLevel = forecast.levels().findLevel(actualMbps);
        confusion[actualLevel - 1][forecast.level() - 1]++;
        recorder.writeRows(
            tables -> tables.writeLevelRow(startNs, forecast, actualLevel, actualMbps));
      }
    }
    pendingForecasts.clear();
  }

  /** Returns NaN for a customer whose session has ended. */
  private double findDemandMbps(LevelForecast forecast) {
    String customer = forecast.customer();
    if (customer != null) {
      return flows.demands().getDemandMbps(flows.sessions().getSession(customer));
    }
    int firstBackgroundFlow = flows.sessions().getAll().size();
    int port = Objects.requireNonNull(forecast.port()).index();
    return flows.dataPlane().getOfferedMbps(port, firstBackgroundFlow);
  }

  /** Returns the TLPQ of all scored forecasts in percent, or null if there is none. */
  public @Nullable Double computeTlpq() {
    double percent = TrafficLevelScore.DEFAULT.computePercent(confusion);
    return Double.isNaN(percent) ? null : percent;
  }
}
