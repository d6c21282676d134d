package org.payrequire.scenario;

import java.time.Instant;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.payrequire.dataplane.forwarding.NetworkState;
import org.payrequire.delay.CounterSeries;
import org.payrequire.delay.DelayModel;
import org.payrequire.delay.DelaySeries;

/**
 * The measured series of a scenario's links, and the model that predicts delay from their counters.
 *
 * @param delays by ascending port index, the delay of each port that follows a series
 * @param counters by ascending port index, the radio counters of each port that has a table
 * @param delayModel the model of {@code control.delay_model}; null if there is none
 */
public record LinkSeries(
    Map<Integer, DelaySeries> delays,
    Map<Integer, CounterSeries> counters,
    @Nullable DelayModel delayModel) {

  /**
   * Sets the delays that the series have at {@code time}, apart from those that an event has
   * replaced with a constant, and passes {@code onChange} each port whose delay changes.
   */
  public void applyDelays(NetworkState network, Instant time, IntConsumer onChange) {
    delays.forEach(
        (port, series) -> {
          boolean followsSeries = network.getDirection(port).tables().delay() != null;
          if (followsSeries && network.setDelay(port, series.getDelay(time))) {
            onChange.accept(port);
          }
        });
  }
}
