package org.payrequire.agents.headend;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.RateCeilings;
import org.payrequire.control.IngressPolicy;

/**
 * Polices variable-rate customers at the predictor's {@link RateCeilings}. A ceiling is a rate
 * limit above the measured demand. Once a measurement exceeds it, the customer is limited like any
 * other, and its head end searches for the missing bandwidth.
 */
final class CeilingPolicer extends AgentComponent {
  /** A limit of 0 would suspend the customer. */
  private static final double MIN_CEILING_MBPS = 0.001;

  private final RerouteNegotiationPolicy negotiation;
  private final RateController rates;
  private final Set<TunnelGroup> policedGroups = new LinkedHashSet<>();
  private long expiryNs;

  CeilingPolicer(AgentComponent owner, RerouteNegotiationPolicy negotiation, RateController rates) {
    super(owner);
    this.negotiation = negotiation;
    this.rates = rates;
  }

  void applyCeilings(RateCeilings message, Map<String, TunnelGroup> groups) {
    expiryNs = message.untilNs();
    scheduleIf(expiryNs, () -> expiryNs == message.untilNs(), this::liftCeilings);
    if (negotiation.isOverloaded()) {
      liftCeilings(); // A hold-down would delay the search of a customer that exceeds its ceiling.
      return;
    }
    for (RateCeilings.Ceiling ceiling : message.ceilings()) {
      TunnelGroup group = groups.get(ceiling.customer());
      if (group != null && group.hasPath() && !group.isLimited()) {
        double mbps = Objects.requireNonNullElse(ceiling.mbps(), IngressPolicy.UNLIMITED_MBPS);
        group.setCeiling(Math.max(Math.max(mbps, MIN_CEILING_MBPS), group.getDemandMbps()));
        policedGroups.add(group);
      }
    }
  }

  /** Forgets a customer whose contract has ended. */
  void removeGroup(TunnelGroup group) {
    policedGroups.remove(group);
  }

  private void liftCeilings() {
    updateDemands();
    policedGroups.forEach(group -> group.setCeiling(IngressPolicy.UNLIMITED_MBPS));
    policedGroups.clear();
  }

  /** Starts the search of each customer whose measured demand has passed its ceiling. */
  void updateDemands() {
    List<TunnelGroup> releasedGroups =
        policedGroups.stream().filter(group -> !group.isBelowCeiling()).toList();
    for (TunnelGroup group : releasedGroups) {
      policedGroups.remove(group);
      if (group.isLimited() && group.search == null) {
        group.isSearchDue = true;
        rates.handleIdle(group);
      }
    }
  }
}
