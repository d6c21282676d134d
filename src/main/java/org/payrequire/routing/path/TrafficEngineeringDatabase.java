package org.payrequire.routing.path;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.units.Grade;

/**
 * One agent's traffic engineering database (TED): the timestamped and possibly stale link states
 * that it has received, and its subscriptions. A link with neither is assumed to be idle and to
 * have its best known properties.
 */
public final class TrafficEngineeringDatabase {
  private final Atlas atlas;
  private final Map<Port, LinkProperties> floodedProperties;
  private final Map<Port, LinkStateSubscription> subscriptions = new HashMap<>();
  private final Map<Port, Long> updatedNs = new HashMap<>();

  /** By port index. Allocated lazily, because most agents of a stable network get no update. */
  private @Nullable Entry[] entries = {};

  /** Reads and extends {@code floodedProperties}, the links better than in the static topology. */
  public TrafficEngineeringDatabase(Atlas atlas, Map<Port, LinkProperties> floodedProperties) {
    this.atlas = atlas;
    this.floodedProperties = floodedProperties;
  }

  public void updateLinkState(LinkState state, long nowNs) {
    Entry old = findEntry(state.port());
    putEntry(new Entry(state, nowNs, old == null ? 0 : old.failurePenaltyHops));
  }

  /**
   * Records the {@code states} that a reply collected along {@code traversedPorts}. A port that
   * added no state is idle and has its initial properties.
   */
  public void updateLinkState(List<Port> traversedPorts, List<LinkState> states, long nowNs) {
    for (Port port : traversedPorts) {
      if (findEntry(port) != null) {
        updateLinkState(LinkState.idle(port, port.wire()), nowNs);
      }
    }
    states.forEach(state -> updateLinkState(state, nowNs));
  }

  /**
   * Records a subscription that was requested at {@code requestedNs}, unless an update that arrived
   * since then may already have ended it.
   */
  public void addSubscription(LinkStateSubscription subscription, long requestedNs) {
    Port port = subscription.state().port();
    if (updatedNs.getOrDefault(port, -1L) < requestedNs) {
      subscriptions.merge(port, subscription, LinkStateSubscription::renew);
    }
  }

  /** Stops relying on a port's subscription, because the port is known to have improved. */
  public void removeSubscription(Port port) {
    subscriptions.remove(port);
  }

  public @Nullable LinkStateSubscription getSubscription(Port port) {
    return subscriptions.isEmpty() ? null : subscriptions.get(port);
  }

  /** Records pushed updates, which end subscriptions. Returns whether a link has improved. */
  public boolean applyUpdates(List<LinkState> states, long nowNs) {
    boolean hasBetterLink =
        states.stream().anyMatch(state -> state.wire().improvesOn(getLinkProperties(state.port())));
    for (LinkState state : states) {
      Port port = state.port();
      removeSubscription(port);
      updatedNs.put(port, nowNs);
      putEntry(new Entry(state, nowNs, 0));
      recordIfBest(port, state.wire());
    }
    return hasBetterLink;
  }

  /** Records each of a port's flooded {@code properties} that is its best so far. */
  public void recordIfBest(Port port, LinkProperties properties) {
    if (properties.improvesOn(getBestProperties(port))) {
      floodedProperties.put(port, properties.combineBest(getBestProperties(port)));
    }
  }

  /** Returns the best properties that a port is known to have had. */
  public LinkProperties getBestProperties(Port port) {
    return floodedProperties.isEmpty()
        ? port.wire()
        : floodedProperties.getOrDefault(port, port.wire());
  }

  /** Returns the maximum amount by which a path's delay can be below its static delay. */
  public double computeDelaySavingMs() {
    double savingMs = 0;
    for (Map.Entry<Port, LinkProperties> flooded : floodedProperties.entrySet()) {
      savingMs += flooded.getKey().wire().delayMs() - flooded.getValue().delayMs();
    }
    return savingMs;
  }

  /** Raises the cost of {@code port} after a reservation through it was refused or timed out. */
  public void addFailurePenalty(Port port, double penaltyHops, long nowNs) {
    Entry old = findEntry(port);
    putEntry(
        old == null
            ? new Entry(LinkState.idle(port, getBestProperties(port)), nowNs, penaltyHops)
            : new Entry(old.state, old.timeNs, old.failurePenaltyHops + penaltyHops));
  }

  /** Returns a state received since that time, else one subscribed for {@code mbps}, or null. */
  public @Nullable LinkState findTrustedState(Port port, double mbps, long trustedSinceNs) {
    Entry latest = findEntry(port);
    if (latest != null && latest.timeNs >= trustedSinceNs) {
      return latest.state;
    }
    LinkStateSubscription subscription = getSubscription(port);
    if (subscription == null) {
      return null;
    }
    return mbps >= subscription.minMbps()
        ? subscription.state()
        : LinkState.idle(port, subscription.state().wire(), subscription.state().grade());
  }

  /** Returns {@link #findTrustedState}, or else the idle state with the best known properties. */
  public LinkState getState(Port port, double mbps, long trustedSinceNs) {
    LinkState state = findTrustedState(port, mbps, trustedSinceNs);
    return state == null ? LinkState.idle(port, getBestProperties(port)) : state;
  }

  /** Returns the port's most recently received properties. */
  public LinkProperties getLinkProperties(Port port) {
    Entry latest = findEntry(port);
    return latest == null ? getBestProperties(port) : latest.state.wire();
  }

  /** Returns the port's most recently received link grade, or the highest if there is none. */
  public Grade getLinkGrade(Port port) {
    Entry latest = findEntry(port);
    return latest == null ? Grade.FIVE : latest.state.grade();
  }

  /** Returns the load that a reservation at headroom {@code level} could add to a port. */
  public double computeResidualMbps(LinkState state, int level) {
    double limitMbps =
        atlas.headroom(state.port(), state.wire().capacityMbps()).getLimitMbps(level);
    return Math.min(state.roomMbps(), limitMbps - state.loadMbps());
  }

  @Nullable Entry findEntry(Port port) {
    return entries.length == 0 ? null : entries[port.index()];
  }

  private void putEntry(Entry latest) {
    if (entries.length == 0) {
      entries = new Entry[atlas.ports().size()];
    }
    entries[latest.state.port().index()] = latest;
  }

  /** A link state, its time of receipt, and the cost that failed reservations have added. */
  record Entry(LinkState state, long timeNs, double failurePenaltyHops) {}
}
