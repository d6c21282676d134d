package org.payrequire.agents.headend;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Message.MoveAside;
import org.payrequire.control.IngressPolicy;
import org.payrequire.routing.FlowSpec;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.Site;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.routing.TunnelId;
import org.payrequire.routing.path.MarginPolicy;
import org.payrequire.units.Grade;

/**
 * One of a customer's traffic engineering tunnels at its head end. Its path and whether it is sold
 * are read from the router, where they survive a crash; the fields here do not.
 */
final class Tunnel extends AgentComponent {
  private static final long NOT_WAITING = -1;

  /** The routers that may have a forwarding entry for it. */
  final Set<Site> routersWithEntries = new LinkedHashSet<>();

  /** The reroute requests that arrived during a path setup. */
  final Queue<MoveAside> deferredRequests = new ArrayDeque<>(1);

  final RouteHistory routeHistory = new RouteHistory();
  final TunnelGroup group;
  final TunnelId id;
  TunnelState state = new TunnelState.Idle();

  /** A port on its route that violates its SLA, and that it has not been able to leave. */
  @Nullable Port congestedPort;

  /**
   * Whether its path must be reserved again: a crash or an unanswered reservation may have left
   * entries that divert it, or it needs less headroom or bandwidth than it reserves.
   */
  boolean needsResignaling;

  /**
   * Whether no route has taken its whole rate again. Only a repair can then replace its
   * half-installed entries, or restore a headroom level that an unconfirmed setup has lowered.
   */
  boolean hasFailedResignaling;

  /** Whether the trader keeps its bid, and so sends an offer unprompted once a route fits. */
  boolean hasStandingBid;

  /** When the next retry is due. A timer for any other time is stale. */
  long retryDueNs;

  /** In overload, a variable-rate tunnel is not retried before this time. */
  long holdDownUntilNs;

  /** The number of negotiations since it last had a path that meets its SLA. */
  int negotiationCount;

  long lastNegotiationNs;

  /** Whether a change may let a negotiation succeed, which ends the backoff. */
  boolean hasOpportunity;

  /** The number of consecutive failed reroutes for other customers' admission. */
  int failedRerouteCount;

  private long waitingSinceNs = NOT_WAITING;

  Tunnel(TunnelGroup group, int label) {
    super(group);
    this.group = group;
    id = new TunnelId(group.contract.getCustomer(), label);
  }

  String getCustomer() {
    return id.customer();
  }

  FlowSpec getFlowSpec() {
    return group.contract.flowSpec();
  }

  boolean isPrimary() {
    return id.label() == IngressPolicy.DEFAULT_LABEL;
  }

  @Nullable Reservation getReservation() {
    return router.findReservation(id);
  }

  /** Returns the reserved route, which is empty if there is no reservation. */
  List<Port> getRoute() {
    Reservation reservation = getReservation();
    return reservation == null ? List.of() : reservation.route();
  }

  boolean isIdle() {
    return state instanceof TunnelState.Idle;
  }

  boolean canStartSetup() {
    return isIdle() && isActive();
  }

  /** Returns whether the contract's end time is still to come. */
  boolean isActive() {
    return context.nowNs() < getFlowSpec().endNs();
  }

  /** Returns whether it is the primary tunnel of a contract that has no path and is not sold. */
  boolean isRefused() {
    return !router.isSold(getCustomer()) && isPrimary() && !group.hasPath();
  }

  /** Returns whether its path violates its SLA, or it is the primary of a suspended contract. */
  boolean needsRepair() {
    Reservation reservation = getReservation();
    return reservation == null
        ? router.isSold(getCustomer()) && isPrimary() && !group.hasPath()
        : hasFailedResignaling || reservation.isDegraded() || !meetsGrade(reservation);
  }

  private boolean meetsGrade(Reservation reservation) {
    return hasLinkGrades(reservation.route(), reservation.grade())
        && config.slaEvaluator().meetsGrade(reservation, ted::getLinkProperties);
  }

  private boolean hasLinkGrades(List<Port> route, Grade grade) {
    for (Port port : route) {
      if (!ted.getLinkGrade(port).isAtLeast(grade)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether its route gives no grade above its own, so that it has none to spare. */
  boolean isAtRisk() {
    Reservation reservation = getReservation();
    Grade grade = getFlowSpec().grade();
    if (reservation == null
        || grade == Grade.ONE
        || grade == Grade.FIVE
        || !group.isCarrying(this)
        || reservation.isDegraded()) {
      return false;
    }
    Grade higherGrade = Grade.of(grade.value() + 1);
    return !hasLinkGrades(reservation.route(), higherGrade)
        || findMinLevel(reservation, higherGrade) == SlaEvaluator.NO_LEVEL;
  }

  private int findMinLevel(Reservation reservation, Grade grade) {
    return config
        .slaEvaluator()
        .findMinLevel(
            reservation.route(),
            ted::getLinkProperties,
            reservation.getGuaranteedMbps(),
            grade,
            false);
  }

  /** Returns the grade that its reservation is known to deliver, or 0 if there is none. */
  int getReservedGrade() {
    Reservation reservation = getReservation();
    return reservation != null && !needsResignaling && meetsGrade(reservation)
        ? reservation.grade().value()
        : 0;
  }

  /** Returns whether its route now meets its SLA at a lower headroom level than it reserves. */
  boolean reservesExcessHeadroom() {
    Reservation reservation = getReservation();
    if (reservation == null || needsRepair()) {
      return false;
    }
    int level = findMinLevel(reservation, reservation.grade());
    return level != SlaEvaluator.NO_LEVEL && level < reservation.level();
  }

  boolean crossesFailedLink() {
    return getRoute().stream().anyMatch(port -> !ted.getLinkProperties(port).up());
  }

  /** Returns its rate, or the customer's shortfall if it carries no traffic. */
  double getDemandMbps() {
    return group.isCarrying(this) ? group.getRateMbps(this) : group.getShortfallMbps();
  }

  /** Returns whether it is the primary of a limited group, and its own path needs no setup. */
  boolean waitsForIncrease() {
    return isPrimary() && group.isLimited() && !needsResignaling && !needsRepair();
  }

  /** Returns the margin of a sale, which has none only if the least-delay route would lack it. */
  MarginPolicy getAdmissionMargin() {
    return isMetByLeastDelayRoute(false) ? MarginPolicy.MARGIN : MarginPolicy.NO_MARGIN;
  }

  /** Returns the shortest route that would meet its SLA on idle links; empty for none. */
  List<Port> findIdleRoute() {
    return pathComputer.findIdleRoute(getFlowSpec(), group.contract.mbps(), Set.of());
  }

  /** Returns whether the least-delay route would meet its SLA if the links were idle. */
  boolean isMetByLeastDelayRoute(boolean omitsMargin) {
    SlaEvaluator evaluator = config.slaEvaluator();
    return evaluator.isMetByLeastDelayRoute(
        getFlowSpec(), group.contract.mbps(), ted::getLinkProperties, omitsMargin);
  }

  /** Records that the routers of {@code route} may now have a forwarding entry. */
  void recordRouters(List<Port> route) {
    route.forEach(port -> routersWithEntries.add(port.from()));
  }

  void recordSuccess() {
    waitingSinceNs = NOT_WAITING;
    negotiationCount = 0;
  }

  /** Returns whether a setup has failed since the last success. */
  boolean isWaiting() {
    return waitingSinceNs != NOT_WAITING;
  }

  void recordFailure() {
    waitingSinceNs = getWaitingSinceNs(context.nowNs());
  }

  /** Returns the time of the first failure since the last success, or else {@code defaultNs}. */
  long getWaitingSinceNs(long defaultNs) {
    return waitingSinceNs == NOT_WAITING ? defaultNs : waitingSinceNs;
  }
}
