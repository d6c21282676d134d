package org.payrequire.sim.network;

import java.time.Instant;
import org.payrequire.dataplane.forwarding.NetworkState;
import org.payrequire.scenario.Scenario;

/**
 * Applies the scenario's series of cell users, delays and radio counters to the links.
 *
 * @param onChange runs after each change of a port
 */
public record LinkSeriesPlayer(
    Scenario scenario, NetworkState network, PortTelemetry telemetry, Runnable onChange) {
  /** Applies the rows that hold at {@code nowNs}. */
  public void applyRows(long nowNs) {
    scenario.cellUsers().forEach((port, users) -> setCellUsers(port, users.getRateMbps(nowNs)));
    Instant now = scenario.start().plusNanos(nowNs);
    scenario.linkSeries().applyDelays(network, now, this::recordPortChange);
    telemetry.updateRadioCounters(scenario.linkSeries().counters(), now, this::recordPortChange);
  }

  private void setCellUsers(int port, double userCount) {
    if (network.setCellUsers(port, userCount)) {
      recordPortChange(port);
    }
  }

  private void recordPortChange(int port) {
    telemetry.recordPortChange(port);
    onChange.run();
  }
}
