package org.payrequire.agents.prediction;

import java.util.HashMap;
import java.util.Map;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.DelayMessage;
import org.payrequire.delay.DelayForecastGate;
import org.payrequire.delay.DelayForecaster;
import org.payrequire.routing.MeasurementRounding;
import org.payrequire.routing.Port;

/**
 * Applies the delay model to each report of radio counters, and warns the port's owner of a rise.
 */
final class DelayForecastPublisher extends AgentComponent {
  private final DelayForecaster forecaster;
  private final long horizonNs;
  private final Map<Port, DelayForecastGate> gates = new HashMap<>();

  DelayForecastPublisher(AgentComponent owner, DelayForecaster forecaster) {
    super(owner);
    this.forecaster = forecaster;
    horizonNs = Math.max(forecaster.getHorizonNs(), config.monitorIntervalNs());
  }

  void handleReport(DelayMessage.RadioReport report) {
    Port port = report.port();
    double delayMs = MeasurementRounding.roundDelay(forecaster.forecastDelayMs(report.counters()));
    DelayForecastGate gate = gates.computeIfAbsent(port, key -> new DelayForecastGate(horizonNs));
    if (gate.addSample(context.nowNs(), report.delayMs(), delayMs)) {
      long untilNs = context.nowNs() + horizonNs + timeouts.roundTripBoundNs();
      context.send(
          findReconfigAgent(port.from()), new DelayMessage.DelayOutlook(port, untilNs, delayMs));
    }
  }
}
