package org.payrequire.control;

import java.util.Collection;
import java.util.Map;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.Port;
import org.payrequire.routing.Site;
import org.payrequire.topology.BufferSize;
import org.payrequire.units.Measures;

/**
 * The southbound interface of one router: its ports' telemetry and its forwarding table. A method
 * throws {@link IllegalArgumentException} for another router's port or an unknown customer.
 */
public interface RouterInterface {
  /**
   * Forwards the traffic of a customer that has {@code label} through {@code port}, in preference
   * to the default route.
   *
   * @param label the part of the traffic, as the customer's {@link IngressPolicy} divides it
   * @param reservedMbps the bandwidth that the control plane guarantees that part on the port
   * @param pathId equal in all entries of one path, and different for the label's next path
   */
  record ForwardingEntry(String customer, int label, Port port, double reservedMbps, long pathId) {}

  /** A measurement of a port. The offered rate is exact, and the other values are noisy. */
  record PortSample(LinkProperties properties, Measures measures, double offeredMbps) {}

  /**
   * A port's counters as last read.
   *
   * @param timeNs when they were read
   * @param backgroundMbps the rate of the traffic that belongs to no customer
   * @param backgroundChangeCount how many readings have differed from the previous one by over 1%
   *     in that rate
   * @param cellUsers the users of the port's LTE cell, or 0 for any other link
   */
  record PortCounters(
      long timeNs, double backgroundMbps, int backgroundChangeCount, double cellUsers) {}

  Site getRouterId();

  /** Returns whether a port is up, as far as the router has detected. */
  boolean isUp(Port port);

  double getCapacityMbps(Port port);

  BufferSize getBuffer(Port port);

  /** Returns whether a port is among those that {@link Role#routerMeasured} reports. */
  boolean isMeasured(Port port);

  /** Measures a port. It may be called at an agent's start, or if the port {@link #isMeasured}. */
  PortSample samplePort(Port port);

  PortCounters getCounters(Port port);

  /**
   * Returns the present row of a link's {@code counters} by normalized column name, with a missing
   * value as empty text. It is empty for a link without such a table.
   */
  default Map<String, String> getRadioCounters(Port port) {
    return Map.of();
  }

  /**
   * Returns the last measured rate that a customer offered, before its policer. It is NaN before
   * the first measurement, and for a customer that enters the network at another router. A constant
   * rate may never be measured.
   */
  double getDemandMbps(String customer);

  /**
   * Returns the last measured rate at which a customer's traffic with {@code label} entered the
   * network. It is NaN if the demand is not measured, or this router has no entry for the label.
   */
  double getLabelRateMbps(String customer, int label);

  /**
   * Installs an entry, which replaces an earlier one for the same customer and label.
   *
   * @param agent the name of the agent that does so, for {@code routes.csv}
   * @param causeMessageId the message that led to it
   */
  void installEntry(ForwardingEntry entry, String agent, long causeMessageId);

  /** Removes an entry, which must exist. See {@link #installEntry} for the parameters. */
  void removeEntry(String customer, int label, String agent, long causeMessageId);

  /**
   * Sets a customer's rate limit and next-hop group at once. Like an entry, the policy survives a
   * crash. See {@link #installEntry} for the other parameters.
   *
   * @throws IllegalArgumentException if the customer enters the network at another router
   */
  void setIngressPolicy(String customer, IngressPolicy policy, String agent, long causeMessageId);

  /** Returns the policy of a customer that enters the network at this router. */
  IngressPolicy getIngressPolicy(String customer);

  /** Returns this router's forwarding entries, in the order of their first installation. */
  Collection<ForwardingEntry> listEntries();

  /**
   * Lets a customer send. One with a contract also needs an entry here for each of its labels. A
   * repeated call does nothing, nor does one outside the customer's period.
   *
   * @throws IllegalArgumentException if the customer enters the network at another router
   */
  void admitCustomer(String customer);

  /** Returns whether this router's default routes lead to the router with index {@code router}. */
  boolean canReach(int router);

  /** Returns the longest delay of a default route to this router. */
  long findMaxRouteDelayNs();
}
