package org.payrequire.agents.linkstate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Notification.LinkUpdate;
import org.payrequire.agents.Notification.RerouteOpportunity;
import org.payrequire.agents.ServiceNames;
import org.payrequire.platform.Address;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.routing.path.LinkStateSubscription;

/**
 * Notifies other agents when a router's ports improve, so that they need not poll.
 *
 * <p>A subscription ends with its first update. Released bandwidth is announced to as many
 * subscribers as it could serve, and to the next ones only if it stays unreserved. A link whose
 * properties exceed their best so far is flooded to all head ends, because they may have pruned it
 * without subscribing.
 */
public final class LinkStatePublisher extends AgentComponent {
  /** A smaller improvement of delay or loss may be noise, and is not flooded. */
  private static final double MIN_RELATIVE_GAIN = 0.03;

  private static final double MIN_DELAY_GAIN_MS = 0.5;
  private static final int MAX_OPPORTUNITY_RECEIVERS = 3;

  private final List<Port> ownPorts = topology.leaving(routerId);
  private final Function<Port, LinkState> linkStateSource;
  private final Map<Port, Map<Address, LinkStateSubscription>> subscribers = new HashMap<>();

  /** The ports whose subscriptions are due to be checked. */
  private final Set<Port> scheduledPorts = new HashSet<>();

  /** The ports that have been down since the restart. */
  private final Set<Port> unannouncedPorts = new HashSet<>();

  public LinkStatePublisher(AgentComponent owner, Function<Port, LinkState> linkStateSource) {
    super(owner);
    this.linkStateSource = linkStateSource;
  }

  public void addSubscription(Address subscriber, LinkStateSubscription subscription) {
    Port port = subscription.state().port();
    subscribers
        .computeIfAbsent(port, absent -> new LinkedHashMap<>())
        .merge(subscriber, subscription, LinkStateSubscription::renew);
    scheduleCheck(port);
  }

  /**
   * Floods the ports' states after a restart, which ends the lost subscriptions at every
   * subscriber. A port that is down, as all are just after their router is restored, is announced
   * once it is up: a flooded state creates no subscription, so no later update would correct it.
   */
  public void announceRestart() {
    ownPorts.stream()
        .filter(port -> !router.getLinkProperties(port).up())
        .forEach(unannouncedPorts::add);
    floodLinkStates(ownPorts.stream().filter(port -> !unannouncedPorts.contains(port)).toList());
  }

  /** Notifies a port's earliest subscribers that a reservation on it can now be rerouted. */
  public void announceOpportunity(RerouteOpportunity opportunity) {
    subscribers.getOrDefault(opportunity.port(), Map.of()).keySet().stream()
        .limit(MAX_OPPORTUNITY_RECEIVERS)
        .forEach(subscriber -> reliableSender.sendMessage(subscriber, opportunity));
  }

  /** Publishes what the router's latest measurement has shown. */
  public void checkMeasuredPorts() {
    List<Port> improvedPorts = new ArrayList<>();
    for (Port port : ownPorts) {
      if (southbound.isMeasured(port)) {
        scheduleCheck(port);
        LinkProperties properties = router.getLinkProperties(port);
        if ((properties.up() && unannouncedPorts.remove(port))
            || isBestEver(properties, ted.getBestProperties(port))) {
          improvedPorts.add(port);
        }
      }
    }
    floodLinkStates(improvedPorts);
  }

  private static boolean isBestEver(LinkProperties properties, LinkProperties best) {
    return properties.up()
        && (properties.capacityMbps() > best.capacityMbps()
            || best.delayMs() - properties.delayMs()
                > Math.max(MIN_DELAY_GAIN_MS, MIN_RELATIVE_GAIN * best.delayMs())
            || best.loss() - properties.loss() > MIN_RELATIVE_GAIN * best.loss());
  }

  private void floodLinkStates(List<Port> ports) {
    if (ports.isEmpty()) {
      return;
    }
    ports.forEach(port -> ted.recordIfBest(port, router.getLinkProperties(port)));
    LinkUpdate update = new LinkUpdate(routerId, ports.stream().map(linkStateSource).toList());
    Consumer<Address> send = agent -> reliableSender.sendMessage(agent, update);
    findHeadEnds().forEach(send);
    if (config.tradersQueryLinkState()) {
      findConnectedAgents(ServiceNames.TRADER).forEach(send);
    }
  }

  /** Checks a port's subscriptions once the current message has been handled. */
  public void scheduleCheck(Port port) {
    if (subscribers.containsKey(port)) {
      scheduleCheck(port, 0);
    }
  }

  private void scheduleCheck(Port port, long delayNs) {
    if (scheduledPorts.add(port)) {
      context.after(delayNs, () -> notifySubscribers(port));
    }
  }

  private void notifySubscribers(Port port) {
    scheduledPorts.remove(port);
    Map<Address, LinkStateSubscription> subscriptions =
        subscribers.getOrDefault(port, new HashMap<>());
    LinkState state = linkStateSource.apply(port);
    double unofferedMbps = state.roomMbps();
    for (Address subscriber : List.copyOf(subscriptions.keySet())) {
      LinkStateSubscription subscription = Objects.requireNonNull(subscriptions.get(subscriber));
      boolean hasGainedBandwidth = subscription.hasGainedBandwidth(state);
      if (state.improvesOn(subscription.state())
          || (hasGainedBandwidth && subscription.minMbps() <= unofferedMbps)) {
        unofferedMbps -= hasGainedBandwidth ? subscription.minMbps() : 0;
        subscriptions.remove(subscriber);
        reliableSender.sendMessage(subscriber, new LinkUpdate(routerId, List.of(state)));
      } else if (hasGainedBandwidth) {
        scheduleCheck(port, 2 * timeouts.roundTripBoundNs());
      }
    }
    if (subscriptions.isEmpty()) {
      subscribers.remove(port);
    }
  }
}
