package org.payrequire.agents.linkstate;

import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Message;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.MeasurementRounding;
import org.payrequire.routing.Port;
import org.payrequire.units.Grade;
import org.payrequire.units.Measures;

/**
 * Computes a link's grade: that of a contract which has the link to itself, apart from background
 * traffic. Other contracts do not count, because they can be rerouted or preempted. No path over
 * the link can have a higher grade.
 */
public final class LinkGrader extends AgentComponent {
  public LinkGrader(AgentComponent owner) {
    super(owner);
  }

  /**
   * Returns the advertisement of a port with {@code properties} and its last measured background.
   */
  public Message.LinkChange gradeLink(Port port, LinkProperties properties) {
    Measures queue =
        topology
            .headroom(port, properties.capacityMbps(), southbound.getBuffer(port))
            .estimateMeasures(southbound.getCounters(port).backgroundMbps());
    Measures measures = MeasurementRounding.roundMeasures(properties.combineWithQueue(queue));
    Grade previousGrade = router.getPortState(port).linkGrade;
    return new Message.LinkChange(
        port, properties, measures, previousGrade, config.linkGrader().grade(measures));
  }
}
