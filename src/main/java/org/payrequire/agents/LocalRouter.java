package org.payrequire.agents;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.payrequire.control.EstimateRecorder;
import org.payrequire.control.IngressPolicy;
import org.payrequire.control.RouterInterface;
import org.payrequire.control.RouterInterface.ForwardingEntry;
import org.payrequire.market.ServiceContract;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.TunnelId;
import org.payrequire.units.Grade;
import org.payrequire.units.Measures;

/** The state that the agents of one router share there, which survives their crashes. */
public final class LocalRouter {
  private final RouterInterface router;
  private final EstimateRecorder estimateRecorder;
  private final String reconfigurationAgentName;
  private final Map<Port, PortState> portStates = new HashMap<>();
  private final Map<TunnelId, InstalledReservation> entries = new LinkedHashMap<>();
  private final Map<String, Integer> labelCounts = new HashMap<>();
  private final Map<String, ServiceContract> contracts = new LinkedHashMap<>();
  private final Set<String> soldCustomers = new HashSet<>();
  private final Map<Port, LinkProperties> floodedProperties = new LinkedHashMap<>();
  private long entryChangeCount;

  /** A reservation whose forwarding entry at this router leads through {@code port}. */
  public record InstalledReservation(Reservation reservation, Port port) {}

  /** The state of one port that its monitor and its owner share. */
  public final class PortState {
    /** The load above which the monitor raises an alarm; infinite without reservations. */
    public double alarmThresholdMbps = Double.POSITIVE_INFINITY;

    /** The link grade that the monitor last computed. Until then it excludes no contract. */
    public Grade linkGrade = Grade.FIVE;

    private final Port port;
    private LinkProperties estimate;

    private PortState(Port port) {
      this.port = port;
      estimate = port.wire();
    }

    /** Stores the monitor's estimate for the router's other agents, and records it. */
    public void storeEstimate(LinkProperties properties, Measures measures, Grade grade) {
      estimate = properties;
      estimateRecorder.recordPortEstimate(port, measures, grade);
    }
  }

  public LocalRouter(RouterInterface router, EstimateRecorder estimateRecorder) {
    this.router = router;
    this.estimateRecorder = estimateRecorder;
    reconfigurationAgentName = ServiceNames.RECONFIG + "/" + router.getRouterId();
  }

  /** Returns the router's interface. Forwarding entries change only through this class. */
  public RouterInterface getSouthbound() {
    return router;
  }

  public PortState getPortState(Port port) {
    return portStates.computeIfAbsent(port, PortState::new);
  }

  /** Returns a port's detected state and capacity, with the last estimate of its delay and loss. */
  public LinkProperties getLinkProperties(Port port) {
    LinkProperties estimate = getPortState(port).estimate;
    boolean isUp = router.isUp(port);
    double capacityMbps = router.getCapacityMbps(port);
    return estimate.up() == isUp && estimate.capacityMbps() == capacityMbps
        ? estimate
        : new LinkProperties(isUp, capacityMbps, estimate.delayMs(), estimate.loss());
  }

  public Collection<InstalledReservation> getEntries() {
    return Collections.unmodifiableCollection(entries.values());
  }

  /** Returns how often an entry has been installed or removed, by which a cache is validated. */
  public long getEntryChangeCount() {
    return entryChangeCount;
  }

  public @Nullable InstalledReservation findEntry(TunnelId tunnel) {
    return entries.get(tunnel);
  }

  public @Nullable Reservation findReservation(TunnelId tunnel) {
    InstalledReservation entry = entries.get(tunnel);
    return entry == null ? null : entry.reservation();
  }

  /** Stores a reservation and installs its forwarding entry, replacing any earlier one. */
  public void installEntry(InstalledReservation entry, long causeMessageId) {
    Reservation reservation = entry.reservation();
    entries.put(reservation.getTunnelId(), entry);
    entryChangeCount++;
    // A standby reservation is guaranteed nothing beyond the bandwidth of those that it replaces.
    double mbps = reservation.replaces() == null ? reservation.getGuaranteedMbps() : 0;
    var forwarding =
        new ForwardingEntry(
            reservation.getCustomer(),
            reservation.label(),
            entry.port(),
            mbps,
            reservation.version());
    router.installEntry(forwarding, reconfigurationAgentName, causeMessageId);
  }

  public void removeEntry(TunnelId tunnel, long causeMessageId) {
    entries.remove(tunnel);
    entryChangeCount++;
    router.removeEntry(tunnel.customer(), tunnel.label(), reconfigurationAgentName, causeMessageId);
  }

  public void setIngressPolicy(String customer, IngressPolicy policy, long causeMessageId) {
    router.setIngressPolicy(customer, policy, reconfigurationAgentName, causeMessageId);
  }

  /** Returns whether a customer that enters here sends its traffic into a reserved tunnel. */
  public boolean hasPath(String customer) {
    IngressPolicy policy = router.getIngressPolicy(customer);
    if (policy.limitMbps() > 0) {
      for (int label : policy.shares().keySet()) {
        if (entries.containsKey(new TunnelId(customer, label))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns how many labels a customer's head end has used, which start at 0. */
  public int getLabelCount(String customer) {
    return labelCounts.getOrDefault(customer, 1);
  }

  public void setLabelCount(String customer, int count) {
    labelCounts.put(customer, count);
  }

  /** Returns the modifiable map of the latest contract of each customer that enters here. */
  public Map<String, ServiceContract> getContracts() {
    return contracts;
  }

  /** Returns the modifiable map of each port's best properties that have been flooded. */
  public Map<Port, LinkProperties> getFloodedLinkProperties() {
    return floodedProperties;
  }

  /** Admits a customer whose sale a trader has confirmed; returns whether the sale is new here. */
  public boolean recordSale(String customer) {
    router.admitCustomer(customer);
    return soldCustomers.add(customer);
  }

  public boolean isSold(String customer) {
    return soldCustomers.contains(customer);
  }
}
