package org.payrequire.routing;

import org.payrequire.topology.Link;
import org.payrequire.units.Measures;

/**
 * The properties of one direction of a link that do not depend on its load.
 *
 * @param delayMs the propagation delay, plus the radio delay in a cell
 * @param loss the transmission loss ratio, without queue drops
 */
public record LinkProperties(boolean up, double capacityMbps, double delayMs, double loss) {
  public static LinkProperties of(Link link, boolean up) {
    return new LinkProperties(up, link.capacity().mbps(), link.getFixedDelayMs(), link.loss());
  }

  /** Returns this link with a delay of at least {@code minDelayMs}. */
  public LinkProperties withMinDelay(double minDelayMs) {
    return new LinkProperties(up, capacityMbps, Math.max(delayMs, minDelayMs), loss);
  }

  /** Returns the measures of an output queue followed by this link. */
  public Measures combineWithQueue(Measures queue) {
    return queue.then(new Measures(delayMs, Double.MAX_VALUE, loss, 0));
  }

  /** Returns the measures of this link without any load. */
  public Measures getIdleMeasures() {
    return combineWithQueue(Measures.EMPTY.withBandwidth(capacityMbps));
  }

  /** Returns a link that is up, with the better of each property of the two. */
  public LinkProperties combineBest(LinkProperties other) {
    return new LinkProperties(
        true,
        Math.max(capacityMbps, other.capacityMbps),
        Math.min(delayMs, other.delayMs),
        Math.min(loss, other.loss));
  }

  /** Returns whether this link is up, and {@code other} is down or worse in any property. */
  public boolean improvesOn(LinkProperties other) {
    return up && other.isWorseThan(this);
  }

  /** Returns whether this link is down, or worse than {@code other} in any property. */
  public boolean isWorseThan(LinkProperties other) {
    return !up || capacityMbps < other.capacityMbps || delayMs > other.delayMs || loss > other.loss;
  }
}
