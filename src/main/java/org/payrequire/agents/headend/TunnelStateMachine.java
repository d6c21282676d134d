package org.payrequire.agents.headend;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Message;
import org.payrequire.agents.RerouteMode;
import org.payrequire.agents.headend.PathSetup.Task;
import org.payrequire.agents.headend.TunnelState.Admitting;
import org.payrequire.agents.headend.TunnelState.LeavingCongestedPort;
import org.payrequire.agents.headend.TunnelState.Repairing;
import org.payrequire.agents.headend.TunnelState.Rerouting;
import org.payrequire.agents.headend.TunnelState.Resignaling;
import org.payrequire.agents.headend.TunnelState.Signaling;
import org.payrequire.agents.linkstate.ReservationTable;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.units.Grade;

/**
 * The transitions between the {@link TunnelState}s of a head end's tunnels. A {@code handle} method
 * takes an event, a {@code start} method enters a signaling state, and the {@code finish} methods
 * return from it to {@code Idle}.
 */
final class TunnelStateMachine extends AgentComponent {
  private static final long NO_DEADLINE = Long.MAX_VALUE;

  /** A reservation that exceeds its tunnel's rate by a smaller factor is not signaled again. */
  private static final double EXCESS_FACTOR = 1.001;

  final RateController rates;
  final SwapParticipant swaps;

  private final TunnelAdmission admission;
  private final RerouteNegotiationPolicy negotiation;
  private final RetryScheduler retries;
  private final RerouteResponder responder;
  private final Consumer<Message.Reserve> firstHop;
  private final ProvisioningReporter reporter =
      new ProvisioningReporter(this, this::repairIfNeeded);
  private final PathTeardown teardown = new PathTeardown(this);

  TunnelStateMachine(
      AgentComponent owner,
      ReservationTable table,
      Consumer<Message.Reserve> firstHop,
      RerouteNegotiationPolicy negotiation,
      RetryScheduler retries,
      RerouteResponder responder) {
    super(owner);
    rates =
        new RateController(
            this, table, negotiation, retries, responder, this::startSetup, this::repairIfNeeded);
    admission = new TunnelAdmission(this, negotiation, retries, rates, reporter, this::startSetup);
    swaps = new SwapParticipant(this, rates, this::startSetup, this::scheduleNext);
    this.negotiation = negotiation;
    this.retries = retries;
    this.responder = responder;
    this.firstHop = firstHop;
  }

  /** Signals a customer's paths again after a crash, which may have interrupted any setup. */
  void handleRestart(TunnelGroup group) {
    for (Tunnel tunnel : group.listTunnels()) {
      tunnel.recordRouters(tunnel.getRoute());
      if (tunnel.getReservation() != null && !group.isCarrying(tunnel)) {
        rates.stopTunnel(tunnel);
      }
    }
    admission.releaseIfLimited(group);
    group.listCarrying().forEach(tunnel -> tunnel.needsResignaling = true);
    group.getPrimary().needsResignaling |= !group.hasPath();
    group.listTunnels().forEach(this::handleRetry);
    reporter.reportPath(group.getPrimary());
  }

  void handleProvision(Tunnel tunnel, Message.Provision request) {
    admission.handleProvision(tunnel, request);
  }

  /** Handles a change of a link on the tunnel's route. */
  void handleLinkChange(Tunnel tunnel) {
    tunnel.needsResignaling |= tunnel.isIdle() && tunnel.reservesExcessHeadroom();
    repairIfNeeded(tunnel);
  }

  /**
   * Moves a tunnel at risk off {@code port} if another path has all margins, and then checks it.
   */
  void handleGradeFall(Tunnel tunnel, Port port) {
    if (tunnel.canStartSetup()
        && tunnel.group.swap == null
        && !negotiation.isDamped(tunnel)
        && tunnel.isAtRisk()) {
      Grade grade = tunnel.getFlowSpec().grade();
      startDetour(
          tunnel,
          port,
          SetupStrategy.listForReroute(grade, RerouteMode.REOPTIMIZE, 0),
          TunnelState.AvoidingRisk::new);
    } else {
      handleLinkChange(tunnel);
    }
  }

  /** Retries what a tunnel waits for. A refused one must first request a new price. */
  void handleRetry(Tunnel tunnel) {
    retries.cancelRetry(tunnel);
    repairIfNeeded(tunnel);
    if (!tunnel.canStartSetup()) {
      return;
    }
    if (tunnel.isRefused()) {
      reporter.inviteRetry(tunnel);
    } else if (config.adapts() && tunnel.waitsForIncrease() && tunnel.group.isIdle()) {
      rates.restoreRate(tunnel.group, negotiation.startNegotiation(tunnel));
    } else if (tunnel.congestedPort != null) {
      // The congestion may have ended, so this reroute preempts no other reservation.
      var strategies = SetupStrategy.listForSetup(tunnel.getFlowSpec().grade(), 0, true);
      startDetour(tunnel, tunnel.congestedPort, strategies, LeavingCongestedPort::new);
    }
  }

  void handleRerouteRequest(Tunnel tunnel, Message.MoveAside request) {
    if (!tunnel.getRoute().contains(request.port())) {
      responder.sendResult(request, tunnel);
    } else if (request.mode() == RerouteMode.PREEMPT) {
      responder.sendSuccess(request, rates.stopTunnel(tunnel));
      scheduleNext(tunnel);
    } else if (!tunnel.group.isCarrying(tunnel)) {
      responder.sendFailure(request);
    } else if (request.mode() == RerouteMode.LIMIT) {
      rates.limitTunnel(tunnel, request);
    } else if (request.mode() != RerouteMode.FORCED_REROUTE
        && (negotiation.isDamped(tunnel) || tunnel.group.swap != null)) {
      responder.sendFailure(request);
    } else if (request.mode().isSplit()) {
      rates.splitTunnel(tunnel, request);
    } else if (!(tunnel.state instanceof Signaling signaling)) {
      startReroute(tunnel, request);
    } else if (signaling.setup().task.displacesOthers()) {
      // The setup may itself be waiting for the sender, so deferring could deadlock.
      responder.sendFailure(request);
    } else {
      tunnel.deferredRequests.add(request);
    }
  }

  private void repairIfNeeded(Tunnel tunnel) {
    if (!tunnel.canStartSetup()) {
      return;
    }
    Grade grade = tunnel.getFlowSpec().grade();
    if (config.adapts() && tunnel.needsRepair()) {
      int depth = negotiation.startNegotiation(tunnel);
      var strategies = listRepairStrategies(tunnel, depth, tunnel.getReservedGrade());
      startRepair(tunnel, strategies, Repairing::new);
    } else if (tunnel.needsResignaling && tunnel.getReservation() != null) {
      startRepair(
          tunnel, SetupStrategy.listForResignaling(grade, !config.adapts()), Resignaling::new);
    }
  }

  /** A lower grade on one of several paths would lower the grade of all the customer's traffic. */
  private static List<SetupStrategy> listRepairStrategies(
      Tunnel tunnel, int depth, int currentGrade) {
    Grade grade = tunnel.getFlowSpec().grade();
    boolean isOnlyPath = !tunnel.group.hasOtherPath(tunnel);
    return SetupStrategy.listForRepair(grade, depth, isOnlyPath ? currentGrade : grade.value());
  }

  private void startRepair(
      Tunnel tunnel, List<SetupStrategy> strategies, Function<PathSetup, Signaling> nextState) {
    RouteLimits limits = RouteLimits.ofPreferredRoute(tunnel.getRoute(), !config.adapts());
    RateRange rate = RateRange.ofTunnel(tunnel, tunnel.getDemandMbps());
    startSetup(tunnel, new Task(strategies, rate, limits, NO_DEADLINE), nextState);
  }

  private void finishRepair(Tunnel tunnel, boolean isReserved, boolean wasRepair) {
    boolean degradesOtherPaths =
        wasRepair
            && tunnel.getReservation() != null
            && tunnel.needsRepair()
            && tunnel.group.hasOtherPath(tunnel);
    if (config.adapts() && (tunnel.crossesFailedLink() || degradesOtherPaths)) {
      rates.stopTunnel(tunnel);
    }
    if (!isReserved || tunnel.needsRepair()) {
      tunnel.recordFailure();
    }
  }

  private void startReroute(Tunnel tunnel, Message.MoveAside request) {
    Reservation reservation = Objects.requireNonNull(tunnel.getReservation());
    RouteLimits limits;
    List<SetupStrategy> strategies;
    if (request.forCustomer() != null) {
      limits = negotiation.computeRerouteLimits(tunnel, reservation, request.port());
      strategies = SetupStrategy.listForAdmissionReroute(reservation.grade(), request.depth());
    } else {
      var excludedRoutes = tunnel.routeHistory.getExcludedForCongestion(context.nowNs());
      limits = RouteLimits.ofDetour(request.port(), excludedRoutes);
      if (request.mode() == RerouteMode.FORCED_REROUTE) {
        tunnel.congestedPort = request.port();
        strategies = listRepairStrategies(tunnel, 1, 0);
      } else {
        strategies =
            SetupStrategy.listForReroute(reservation.grade(), request.mode(), request.depth());
      }
    }
    double mbps = tunnel.getFlowSpec().variableRate() ? request.mbps() : tunnel.getDemandMbps();
    Task task =
        new Task(strategies, RateRange.ofTunnel(tunnel, mbps), limits, request.deadlineNs());
    startSetup(tunnel, task, setup -> new Rerouting(setup, request, reservation));
  }

  private void finishReroute(Tunnel tunnel, Rerouting state, boolean isReserved) {
    if (isReserved) {
      tunnel.failedRerouteCount = 0;
      tunnel.routeHistory.recordDeparture(state.oldReservation().route(), context.nowNs());
      responder.cancelOffer(tunnel);
    } else if (state.request().forCustomer() != null) {
      tunnel.failedRerouteCount++;
      if (!negotiation.isDamped(tunnel)) {
        responder.offerWhenFeasible(tunnel, state);
      }
    }
    responder.sendResult(state.request(), tunnel);
  }

  private void startDetour(
      Tunnel tunnel,
      Port port,
      List<SetupStrategy> strategies,
      Function<PathSetup, Signaling> nextState) {
    RouteLimits limits = RouteLimits.ofDetour(port, Set.of());
    RateRange rate = RateRange.ofTunnel(tunnel, tunnel.getDemandMbps());
    startSetup(tunnel, new Task(strategies, rate, limits, NO_DEADLINE), nextState);
  }

  private void startSetup(Tunnel tunnel, Task task, Function<PathSetup, Signaling> nextState) {
    var setup =
        new PathSetup(tunnel, task, firstHop, isReserved -> finishSetup(tunnel, isReserved));
    tunnel.state = nextState.apply(setup);
    retries.waitList.remove(tunnel);
    setup.tryNextRoute();
  }

  private void finishSetup(Tunnel tunnel, boolean isReserved) {
    Signaling state = (Signaling) tunnel.state;
    BandwidthSearch search = state instanceof TunnelState.Increasing step ? step.search() : null;
    if (isReserved && !(state instanceof TunnelState.PreparingSwap)) {
      rates.applyReservation(tunnel, state.setup(), search);
    }
    enterIdle(tunnel, isReserved);
    if (state instanceof Admitting) {
      admission.finishSetup(tunnel, state.setup());
    } else if (state instanceof Repairing || state instanceof Resignaling) {

      tunnel.hasFailedResignaling |=
          config.adapts()
              && state instanceof Resignaling
              && !isReserved
              && !state.setup().hasTimedOut()
              && tunnel.getReservation() != null;
      finishRepair(tunnel, isReserved, state instanceof Repairing);
    } else if (state instanceof Rerouting rerouting) {
      finishReroute(tunnel, rerouting, isReserved);
    } else if (state instanceof TunnelState.PreparingSwap preparing) {
      swaps.finishSetup(preparing.swap(), isReserved);
    } else if (state instanceof TunnelState.AvoidingRisk) {
      handleLinkChange(tunnel);
    } else if (state instanceof LeavingCongestedPort && !isReserved) {
      tunnel.recordFailure();
    }
    while (tunnel.isIdle() && !tunnel.deferredRequests.isEmpty()) {
      handleRerouteRequest(tunnel, tunnel.deferredRequests.remove());
    }
    scheduleNext(tunnel);
    if (search != null) {
      search.tryNextTunnel();
    }
  }

  /** Schedules what a tunnel still needs, and then what its group needs. */
  private void scheduleNext(Tunnel tunnel) {
    Tunnel next = tunnel.group.hasPath() ? tunnel : tunnel.group.getPrimary();
    if (next.needsResignaling
        || next.isRefused()
        || next.congestedPort != null
        || (config.adapts() && next.needsRepair())) {
      retries.scheduleRetry(next);
    }
    rates.handleIdle(tunnel.group);
  }

  private void enterIdle(Tunnel tunnel, boolean isReserved) {
    tunnel.state = new TunnelState.Idle();
    if (isReserved || tunnel.getReservation() == null) {
      teardown.tearDownOldPaths(tunnel);
    }
    if (tunnel.congestedPort != null && !tunnel.getRoute().contains(tunnel.congestedPort)) {
      tunnel.congestedPort = null;
    }
    if (isReserved && !tunnel.needsRepair() && !tunnel.group.isLimited()) {
      tunnel.recordSuccess();
    }
    // A rate limit during the setup leaves a constant rate below the one that it has reserved.
    Reservation reservation = tunnel.getReservation();
    tunnel.needsResignaling |=
        reservation != null
            && tunnel.group.isCarrying(tunnel)
            && reservation.getGuaranteedMbps() > EXCESS_FACTOR * tunnel.getDemandMbps();
  }
}
