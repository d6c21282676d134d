package org.payrequire.agents.headend;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Message;
import org.payrequire.agents.Message.Reserve;
import org.payrequire.agents.RefusalReason;
import org.payrequire.agents.SignalingTimeouts;
import org.payrequire.routing.AdmissionMode;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.TunnelId;
import org.payrequire.routing.path.ComputedPath;
import org.payrequire.routing.path.LinkStateSubscription;
import org.payrequire.routing.path.PathRequest;
import org.payrequire.units.Measures;
import org.payrequire.units.Time;

/**
 * Sets up one tunnel's path: it computes a route with CSPF, signals it, and after a refusal retries
 * with the link states that the refusal reported (crankback, RFC 4920).
 */
final class PathSetup extends AgentComponent {
  private static final int MAX_TIMEOUT_COUNT = 10;

  /** A timeout doubles up to this. Under heavy message loss a longer one only delays the retry. */
  private static final long MAX_DOUBLED_TIMEOUT_NS = 4 * Time.SECOND;

  /** A link state that is older than this no longer adds to the link's cost. */
  private static final long LINK_STATE_LIFETIME_NS = 10 * Time.MINUTE;

  private static final double TIMEOUT_PENALTY_HOPS = 0.5;
  private static final double REFUSAL_PENALTY_HOPS = 1;

  final Task task;

  private final Tunnel tunnel;
  private final Consumer<Reserve> firstHop;
  private final Consumer<Boolean> onDone;
  private final int initialCutCount;
  private final Set<Port> excludedPorts = new HashSet<>();
  private final long freshSinceNs = context.nowNs() - timeouts.roundTripBoundNs();

  /** No request starts later, so that entries left by a timeout are soon signaled again. */
  private final long lastRequestNs = context.nowNs() + SignalingTimeouts.MAX_RESERVATION_TIMEOUT_NS;

  private int strategyIndex;
  private int attemptCount;
  private int timeoutCount;
  private boolean wasRefusedForBandwidth;
  private @Nullable Reservation pendingReservation;

  /**
   * The parameters of a path setup.
   *
   * @param replaces the {@link Reservation#replaces} of a standby reservation; else null
   */
  record Task(
      List<SetupStrategy> strategies,
      RateRange rate,
      RouteLimits limits,
      long deadlineNs,
      @Nullable List<TunnelId> replaces) {
    Task(List<SetupStrategy> strategies, RateRange rate, RouteLimits limits, long deadlineNs) {
      this(strategies, rate, limits, deadlineNs, null);
    }

    boolean displacesOthers() {
      return strategies.stream().anyMatch(strategy -> strategy.admissionMode().canDisplaceOthers());
    }
  }

  /** Passes each request to {@code firstHop}, and whether one succeeded to {@code onDone}. */
  PathSetup(Tunnel tunnel, Task task, Consumer<Reserve> firstHop, Consumer<Boolean> onDone) {
    super(tunnel);
    this.tunnel = tunnel;
    this.task = task;
    this.firstHop = firstHop;
    this.onDone = onDone;
    initialCutCount = tunnel.group.cutCount;
  }

  /**
   * Returns whether the customer needs no rate limit once the tunnel has {@code mbps}. The task's
   * rate no longer tells that if the customer has lost bandwidth during the setup.
   */
  boolean completesDemand(double mbps) {
    return mbps >= task.rate.wholeMbps() && tunnel.group.cutCount == initialCutCount;
  }

  /** Returns whether a failed setup would have found a route in an idle network. */
  boolean isBlockedByLoad() {
    return wasRefusedForBandwidth
        || tunnel.isMetByLeastDelayRoute(true)
        || !pathComputer.findIdleRoute(tunnel.getFlowSpec(), task.rate.mbps(), Set.of()).isEmpty();
  }

  boolean hasTimedOut() {
    return timeoutCount > 0;
  }

  void tryNextRoute() {
    long deadlineNs = Math.min(task.deadlineNs, tunnel.getFlowSpec().endNs());
    while (strategyIndex < task.strategies.size()
        && context.nowNs() < Math.min(deadlineNs, lastRequestNs)
        && timeoutCount < MAX_TIMEOUT_COUNT) {
      SetupStrategy strategy = task.strategies.get(strategyIndex);
      ComputedPath path = attemptCount++ < strategy.maxAttempts() ? computePath(strategy) : null;
      if (path != null) {
        sendReservation(path, strategy, deadlineNs);
        return;
      }
      strategyIndex++;
      attemptCount = 0;
      excludedPorts.clear();
    }
    onDone.accept(false);
  }

  private @Nullable ComputedPath computePath(SetupStrategy strategy) {
    if (strategy.admissionMode() == AdmissionMode.REFRESH) {
      Reservation reservation = tunnel.getReservation();
      return reservation == null
          ? null
          : new ComputedPath(reservation.route(), reservation.level(), task.rate.mbps());
    }
    RouteLimits limits = task.limits;
    excludedPorts.addAll(limits.excludedPorts());
    PathRequest request =
        new PathRequest(
            tunnel.getFlowSpec(),
            task.rate.mbps(),
            strategy.grade(),
            strategy.admissionMode(),
            strategy.marginPolicy(),
            tunnel.getRoute(),
            isFlexible(strategy) ? task.rate.carriedMbps() : PathRequest.ALL_CARRIED_MBPS,
            excludedPorts,
            listExcludedRoutes(),
            limits.maxHops().applyAsInt(strategy),
            freshSinceNs,
            context.nowNs() - LINK_STATE_LIFETIME_NS);
    boolean triesPreferredRoute = limits.isPinned() || timeoutCount < MAX_TIMEOUT_COUNT / 2;
    List<Port> preferredRoute = triesPreferredRoute ? limits.preferredRoute() : List.of();
    if (strategy.isPartial()) {
      return pathComputer.computeWidestPath(request, task.rate.getMinMbps(), preferredRoute);
    }
    ComputedPath path = pathComputer.evaluateRoute(preferredRoute, request);
    return path != null || limits.isPinned() ? path : pathComputer.computePath(request);
  }

  /** Returns whether a port on the present route must test the rate, which may be new there. */
  private boolean isFlexible(SetupStrategy strategy) {
    return strategy.isPartial() || task.rate.isIncrease();
  }

  /** Two tunnels on one route would use two of the customer's paths for nothing. */
  private Set<List<Port>> listExcludedRoutes() {
    if (!tunnel.group.isSplitOrLimited()) {
      return task.limits.excludedRoutes();
    }
    Set<List<Port>> routes = new HashSet<>(tunnel.group.listOtherRoutes(tunnel));
    routes.remove(tunnel.getRoute());
    routes.addAll(task.limits.excludedRoutes());
    return routes;
  }

  private void sendReservation(ComputedPath path, SetupStrategy strategy, long deadlineNs) {
    TunnelGroup group = tunnel.group;
    Reservation reservation =
        new Reservation(
            tunnel.getFlowSpec(),
            tunnel.id.label(),
            path.route(),
            group.allocateVersion(),
            strategy.grade(),
            path.level(),
            path.mbps(),
            group.computeGrowthShare(tunnel, path.mbps(), completesDemand(path.mbps())),
            task.replaces);
    // The timeout doubles after each expiry, since link delays may have risen unreported.
    long routeNs = SignalingTimeouts.computeRouteTimeoutNs(path.route(), ted::getLinkProperties);
    long timeoutNs = Math.max(routeNs, Math.min(MAX_DOUBLED_TIMEOUT_NS, routeNs << timeoutCount));
    if (strategy.admissionMode().canDisplaceOthers()) {
      timeoutNs += timeouts.computeAdmissionTimeoutNs(Math.max(1, strategy.depth()));
    }
    timeoutNs = Math.min(timeoutNs, SignalingTimeouts.MAX_RESERVATION_TIMEOUT_NS);
    long untilNs = Math.min(deadlineNs, context.nowNs() + timeoutNs);
    pendingReservation = reservation;
    context.at(untilNs, () -> handleTimeout(reservation));
    double minMbps = isFlexible(strategy) ? task.rate.minStepMbps() : 0;
    AdmissionMode mode = strategy.admissionMode();
    firstHop.accept(
        new Reserve(reservation, minMbps, 0, mode, strategy.depth(), untilNs, Measures.EMPTY));
  }

  void handleReply(Message.ReservationMessage reply) {
    Reservation reservation = pendingReservation;
    if (reservation == null || reservation.version() != reply.version()) {
      return;
    }
    pendingReservation = null;
    if (reply instanceof Message.Confirm confirm) {
      ted.updateLinkState(reservation.route(), confirm.linkStates(), context.nowNs());
      tunnel.recordRouters(reservation.route());
      onDone.accept(true);
    } else if (reply instanceof Message.Refusal refusal) {
      handleRefusal(reservation, refusal);
    }
  }

  private void handleRefusal(Reservation reservation, Message.Refusal refusal) {
    List<Port> upstreamPorts =
        reservation.route().subList(0, reservation.route().indexOf(refusal.port()));
    ted.updateLinkState(upstreamPorts, refusal.linkStates(), context.nowNs());
    SetupStrategy strategy = task.strategies.get(strategyIndex);
    double mbps = isFlexible(strategy) ? task.rate.minStepMbps() : reservation.mbps();
    for (LinkState state : refusal.linkStates()) {
      Port port = state.port();
      LinkStateSubscription subscription =
          LinkStateSubscription.fromRefusal(
              state, port.equals(refusal.port()), mbps, ted.getBestProperties(port));
      if (subscription != null) {
        ted.addSubscription(subscription, reservation.version());
      }
    }
    if (refusal.reason() == RefusalReason.INSUFFICIENT_BANDWIDTH) {
      wasRefusedForBandwidth = true;

      if (!strategy.isPartial()) {
        excludedPorts.add(refusal.port());
      }
      if (strategy.admissionMode().canDisplaceOthers()) {
        ted.addFailurePenalty(refusal.port(), REFUSAL_PENALTY_HOPS, context.nowNs());
      }
    }
    tryNextRoute();
  }

  private void handleTimeout(Reservation reservation) {
    if (pendingReservation != null && pendingReservation.version() == reservation.version()) {
      pendingReservation = null;
      tunnel.needsResignaling = true;
      tunnel.recordRouters(reservation.route());
      reservation.route().stream()
          .skip(1)
          .forEach(port -> ted.addFailurePenalty(port, TIMEOUT_PENALTY_HOPS, context.nowNs()));
      timeoutCount++;
      attemptCount--;
      tryNextRoute();
    }
  }
}
