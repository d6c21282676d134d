package org.payrequire.agents.headend;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.control.IngressPolicy;
import org.payrequire.market.ServiceContract;
import org.payrequire.routing.Port;
import org.payrequire.routing.admission.Preemption;

/**
 * One customer's tunnels at its head end, and the division of its traffic among them. The division
 * and the rate limit are the router's {@link IngressPolicy}, so they survive a crash.
 */
final class TunnelGroup extends AgentComponent {
  /** A smaller relative difference between two rates is a rounding error. */
  private static final double TOLERANCE = 1e-6;

  /** Shares are computed as if the customer sent at least this, so that they are defined. */
  private static final double MIN_MBPS = 1e-6;

  ServiceContract contract;

  /** The search for more bandwidth that is in progress. */
  @Nullable BandwidthSearch search;

  /** The swap for which it has, or is setting up, a standby path. */
  SwapParticipant.@Nullable Swap swap;

  /** Whether its rate has been cut since the last search began. */
  boolean isSearchDue;

  /** How often its rate has been cut. */
  int cutCount;

  /** Whether it was admitted in part, and has not had its whole rate since. */
  boolean isPartlyAdmitted;

  /** Before this time, a change of its demand starts neither a merge nor a further search. */
  long holdDownUntilNs;

  /** Its demand at the last measurement at which it was split or limited. */
  double lastDemandMbps;

  /** By label. A tunnel without a reservation remains, since routers may have its old entries. */
  private final List<Tunnel> tunnels = new ArrayList<>(1);

  private long version = -1;
  private double ceilingMbps = IngressPolicy.UNLIMITED_MBPS;

  TunnelGroup(AgentComponent owner, ServiceContract contract) {
    super(owner);
    this.contract = contract;
    while (tunnels.size() < router.getLabelCount(contract.getCustomer())) {
      tunnels.add(new Tunnel(this, tunnels.size()));
    }
  }

  /** Returns the tunnel of label 0, which is admitted first and waits on behalf of the group. */
  Tunnel getPrimary() {
    return tunnels.get(0);
  }

  List<Tunnel> listTunnels() {
    return List.copyOf(tunnels);
  }

  @Nullable Tunnel findTunnel(int label) {
    return label < tunnels.size() ? tunnels.get(label) : null;
  }

  /** Returns the tunnels that carry traffic. */
  List<Tunnel> listCarrying() {
    return tunnels.stream().filter(this::isCarrying).toList();
  }

  boolean isCarrying(Tunnel tunnel) {
    return tunnel.getReservation() != null && getPolicy().computeRateMbps(tunnel.id.label(), 1) > 0;
  }

  boolean hasPath() {
    return router.hasPath(contract.getCustomer());
  }

  /** Returns whether a tunnel other than {@code tunnel} carries traffic. */
  boolean hasOtherPath(Tunnel tunnel) {
    for (Tunnel other : tunnels) {
      if (!other.equals(tunnel) && isCarrying(other)) {
        return true;
      }
    }
    return false;
  }

  boolean isIdle() {
    return search == null && tunnels.stream().allMatch(Tunnel::isIdle);
  }

  /** Returns an idle tunnel without a reservation, and creates one if there is none. */
  Tunnel getSpare() {
    for (Tunnel tunnel : tunnels) {
      if (tunnel.isIdle() && tunnel.getReservation() == null) {
        return tunnel;
      }
    }
    tunnels.add(new Tunnel(this, tunnels.size()));
    router.setLabelCount(contract.getCustomer(), tunnels.size());
    return tunnels.get(tunnels.size() - 1);
  }

  boolean mayAddPath() {
    int maxPaths = contract.flowSpec().maxPaths();
    return tunnels.size() < maxPaths || listCarrying().size() < maxPaths;
  }

  /**
   * Returns the routes that carry traffic, apart from that of {@code tunnel}, which may be null.
   */
  Set<List<Port>> listOtherRoutes(@Nullable Tunnel tunnel) {
    return listCarrying().stream()
        .filter(other -> !other.equals(tunnel))
        .map(Tunnel::getRoute)
        .collect(Collectors.toSet());
  }

  private IngressPolicy getPolicy() {
    return southbound.getIngressPolicy(contract.getCustomer());
  }

  /** Sets a rate limit that is not below the demand; infinity removes it. */
  void setCeiling(double mbps) {
    ceilingMbps = mbps;
    router.setIngressPolicy(contract.getCustomer(), getPolicy().withLimit(mbps), context.cause());
  }

  /** Returns whether the rate limit is that of {@link #setCeiling}, and the demand is within it. */
  boolean isBelowCeiling() {
    return getPolicy().limitMbps() == ceilingMbps && getDemandMbps() <= ceilingMbps;
  }

  /** Returns whether the traffic is split, or has a rate limit other than an unused ceiling. */
  boolean isSplitOrLimited() {
    IngressPolicy policy = getPolicy();
    return policy.shares().size() > 1
        || (policy.limitMbps() > 0 && Double.isFinite(policy.limitMbps()) && !isBelowCeiling());
  }

  /** Returns its measured demand if its rate is variable, or else its contracted rate. */
  double getDemandMbps() {
    double measuredMbps =
        contract.flowSpec().variableRate()
            ? southbound.getDemandMbps(contract.getCustomer())
            : Double.NaN;
    return Double.isNaN(measuredMbps) ? contract.mbps() : measuredMbps;
  }

  double getRateMbps(Tunnel tunnel) {
    return isCarrying(tunnel) ? getPolicy().computeRateMbps(tunnel.id.label(), getDemandMbps()) : 0;
  }

  /** Returns the part of the demand that no tunnel carries. */
  double getShortfallMbps() {
    return hasPath() ? Math.max(0, getDemandMbps() - getPolicy().limitMbps()) : getDemandMbps();
  }

  /** Returns whether it has a path, and its demand exceeds its rate limit. */
  boolean isLimited() {
    return getDemandMbps() > getPolicy().limitMbps() && hasPath();
  }

  /** Returns the least rate that is worth a path, or an increase on one. */
  double getMinStepMbps() {
    double mbps = Preemption.MIN_USEFUL_SHARE * getDemandMbps();
    return Math.max(MIN_MBPS, isLimited() ? Math.min(mbps, getShortfallMbps()) : mbps);
  }

  /** Returns the {@link Reservation#growthShare} of {@code tunnel} once it carries {@code mbps}. */
  double computeGrowthShare(Tunnel tunnel, double mbps, boolean isWhole) {
    if (!isWhole) {
      return 0;
    }
    double demandMbps = getDemandMbps();
    return !hasOtherPath(tunnel) || mbps >= demandMbps ? 1 : mbps / demandMbps;
  }

  /**
   * Gives each tunnel of {@code newRatesMbps} that rate, and leaves the others theirs. A tunnel
   * with rate 0 leaves the next-hop group.
   *
   * @param isWhole whether to lift the rate limit, even if the rates sum to less than the demand
   */
  void setRates(Map<Tunnel, Double> newRatesMbps, boolean isWhole) {
    IngressPolicy policy = getPolicy();
    double demandMbps = Math.max(MIN_MBPS, getDemandMbps());
    Map<Integer, Double> ratesMbps = new HashMap<>();
    for (Tunnel tunnel : listCarrying()) {
      ratesMbps.put(tunnel.id.label(), policy.computeRateMbps(tunnel.id.label(), demandMbps));
    }
    newRatesMbps.forEach((tunnel, mbps) -> ratesMbps.put(tunnel.id.label(), mbps));
    double totalMbps = ratesMbps.values().stream().mapToDouble(Double::doubleValue).sum();
    boolean isLimited = !isWhole && totalMbps < (1 - TOLERANCE) * demandMbps;
    isPartlyAdmitted &= isLimited;
    if (isLimited
        && (policy.limitMbps() == 0 || totalMbps < (1 - TOLERANCE) * policy.limitMbps())) {
      isSearchDue = true;
      cutCount++;
    }
    router.setIngressPolicy(
        contract.getCustomer(),
        totalMbps == 0
            ? IngressPolicy.SUSPENDED
            : IngressPolicy.of(ratesMbps, isLimited ? totalMbps : IngressPolicy.UNLIMITED_MBPS),
        context.cause());
  }

  /** Returns a new version: the time, which no crash resets, or else the last version plus one. */
  long allocateVersion() {
    version = Math.max(context.nowNs(), version + 1);
    return version;
  }
}
