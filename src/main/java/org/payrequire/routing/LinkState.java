package org.payrequire.routing;

import org.payrequire.units.Grade;

/**
 * The link-state advertisement of one port, as the router that owns the port reports it.
 *
 * @param port the port that is described
 * @param wire the link's load-independent properties
 * @param loadMbps background traffic and reservations, or their forecast if that is higher
 * @param roomMbps the residual bandwidth: the load that can be added before an SLA on the port is
 *     at risk
 * @param growthMbps the part of the residual bandwidth that is a growth margin for variable-rate
 *     traffic
 * @param backgroundMbps the measured traffic that has no contract
 * @param grade the monitor's link grade, which no path over the port can exceed
 */
public record LinkState(
    Port port,
    LinkProperties wire,
    double loadMbps,
    double roomMbps,
    double growthMbps,
    double backgroundMbps,
    Grade grade) {
  private static final double MAX_IDLE_UTILIZATION = 0.1;

  /**
   * Returns the state of an unloaded port with the given properties, whose grade excludes no path.
   */
  public static LinkState idle(Port port, LinkProperties wire) {
    return idle(port, wire, Grade.FIVE);
  }

  /** Returns the state of an unloaded port with the given properties and link grade. */
  public static LinkState idle(Port port, LinkProperties wire, Grade grade) {
    return new LinkState(port, wire, 0, wire.capacityMbps(), 0, 0, grade);
  }

  /** Returns whether the link has a higher grade or any better property than in {@code other}. */
  public boolean improvesOn(LinkState other) {
    return wire.improvesOn(other.wire) || (wire.up() && !other.grade.isAtLeast(grade));
  }

  /** Returns whether at most a tenth of the capacity is in use. */
  public boolean hasLowLoad() {
    return loadMbps <= MAX_IDLE_UTILIZATION * wire.capacityMbps();
  }

  /**
   * Returns whether the state is worth advertising: less than half of the capacity is freely
   * available, or the properties differ from the static topology.
   */
  public boolean tellsAnything() {
    return 2 * (roomMbps - growthMbps) < wire.capacityMbps() || !wire.equals(port.wire());
  }
}
