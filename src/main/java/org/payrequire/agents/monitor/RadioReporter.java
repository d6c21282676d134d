package org.payrequire.agents.monitor;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.DelayMessage;
import org.payrequire.agents.ServiceNames;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.MeasurementRounding;
import org.payrequire.routing.Port;

/** Sends the predictor a link's radio counters with each measurement of that link. */
final class RadioReporter extends AgentComponent {
  private final List<String> counterNames;

  /** Reports the counters in {@code counterNames}, and nothing if that is empty. */
  RadioReporter(AgentComponent owner, List<String> counterNames) {
    super(owner);
    this.counterNames = counterNames;
  }

  void sendReport(Port port, LinkProperties measured) {
    if (counterNames.isEmpty() || !measured.up()) {
      return;
    }
    Map<String, String> counters = new TreeMap<>(southbound.getRadioCounters(port));
    counters.keySet().retainAll(counterNames);
    if (!counters.isEmpty()) {
      var report =
          new DelayMessage.RadioReport(
              port, MeasurementRounding.roundDelay(measured.delayMs()), counters);
      context.directory().all(ServiceNames.PREDICTOR).forEach(to -> context.send(to, report));
    }
  }
}
