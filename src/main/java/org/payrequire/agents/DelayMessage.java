package org.payrequire.agents;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.Map;
import org.payrequire.platform.AnnotatedContent;
import org.payrequire.platform.FipaHeader;
import org.payrequire.platform.Performative;
import org.payrequire.platform.Protocol;
import org.payrequire.routing.Port;

/** The messages with which a link's delay is forecast from its radio counters. */
public sealed interface DelayMessage extends AnnotatedContent {
  /** Returns the direction of the link that the message concerns. */
  Port port();

  @Override
  default String conversation() {
    return "delay/" + port();
  }

  /**
   * Monitor to predictor: one measurement of a link.
   *
   * @param delayMs the measured delay, without queueing
   * @param counters the counters that the delay model reads, by name; a missing value is empty
   */
  @JsonTypeName("RadioReport")
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
  record RadioReport(Port port, double delayMs, Map<String, String> counters)
      implements DelayMessage {}

  /**
   * Predictor to the owner of a port: the peak delay that the delay model forecasts.
   *
   * @param untilNs when the forecast expires
   */
  @JsonTypeName("DelayOutlook")
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
  record DelayOutlook(Port port, long untilNs, double delayMs) implements DelayMessage {}
}
