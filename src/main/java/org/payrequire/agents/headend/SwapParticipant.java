package org.payrequire.agents.headend;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.SwapMessage;
import org.payrequire.agents.SwapMessage.SwapCommit;
import org.payrequire.agents.SwapMessage.SwapRequest;
import org.payrequire.platform.Address;
import org.payrequire.routing.AdmissionMode;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.path.MarginPolicy;

/**
 * A head end's part in a swap. It installs the new path under a spare label, and moves the traffic
 * there at the committed instant. Without a commit it tears the path down.
 */
final class SwapParticipant extends AgentComponent {
  private final RateController rates;
  private final SetupStarter starter;
  private final Consumer<Tunnel> onEnded;

  /** One customer's swap from the tunnel {@code source}, which had {@code oldRoute}. */
  record Swap(
      Address coordinator,
      SwapRequest request,
      Tunnel source,
      List<Port> oldRoute,
      Tunnel standby) {}

  /** Passes {@code onEnded} both tunnels of a swap that has ended. */
  SwapParticipant(
      AgentComponent owner, RateController rates, SetupStarter starter, Consumer<Tunnel> onEnded) {
    super(owner);
    this.rates = rates;
    this.starter = starter;
    this.onEnded = onEnded;
  }

  /** Returns whether a tunnel carries all of a sold constant rate, and needs nothing else. */
  boolean isSwappable(Tunnel tunnel) {
    TunnelGroup group = tunnel.group;
    return !tunnel.getFlowSpec().variableRate()
        && router.isSold(tunnel.getCustomer())
        && tunnel.isActive()
        && group.isIdle()
        && group.isCarrying(tunnel)
        && !group.isSplitOrLimited()
        && !tunnel.needsResignaling
        && !tunnel.needsRepair();
  }

  void handleRequest(Address coordinator, SwapRequest request, @Nullable Tunnel tunnel) {
    Reservation reservation = tunnel == null ? null : tunnel.getReservation();
    if (tunnel == null
        || reservation == null
        || reservation.version() != request.version()
        || !isSwappable(tunnel)) {
      context.send(
          coordinator, new SwapMessage.SwapFailure(request.conversation(), request.customer()));
      return;
    }
    Swap swap =
        new Swap(coordinator, request, tunnel, reservation.route(), tunnel.group.getSpare());
    tunnel.group.swap = swap;

    var strategy =
        new SetupStrategy(
            reservation.grade(), AdmissionMode.SWAP, 0, MarginPolicy.MARGIN, 1, false);
    var task =
        new PathSetup.Task(
            List.of(strategy),
            RateRange.ofTunnel(swap.standby, reservation.mbps()),
            RouteLimits.ofPreferredRoute(request.route(), true),
            request.deadlineNs(),
            request.replaces());
    starter.startSetup(swap.standby, task, setup -> new TunnelState.PreparingSwap(setup, swap));
  }

  /** Reports the result of a standby path's setup, and waits for the commit if it succeeded. */
  void finishSetup(Swap swap, boolean isReserved) {
    SwapRequest request = swap.request;
    if (isReserved) {
      swap.standby.state = new TunnelState.Standby();
      context.send(
          swap.coordinator, new SwapMessage.SwapReady(request.conversation(), request.customer()));
      context.at(request.abortNs(), () -> endSwap(swap, false));
    } else {
      swap.source.group.swap = null;
      context.send(
          swap.coordinator,
          new SwapMessage.SwapFailure(request.conversation(), request.customer()));
    }
  }

  void handleCommit(SwapCommit commit, TunnelGroup group) {
    Swap swap = group.swap;
    if (swap != null && swap.request.conversation().equals(commit.conversation())) {
      context.at(Math.max(context.nowNs(), commit.switchNs()), () -> endSwap(swap, true));
    }
  }

  private void endSwap(Swap swap, boolean isCommitted) {
    TunnelGroup group = swap.source.group;
    if (!swap.equals(group.swap)) {
      return;
    }
    group.swap = null;
    swap.standby.state = new TunnelState.Idle();
    if (swap.standby.getReservation() != null) {
      // A tunnel that a failure has moved meanwhile has freed its bandwidth already.
      boolean isSwitched =
          isCommitted
              && group.isCarrying(swap.source)
              && swap.source.getRoute().equals(swap.oldRoute);
      if (isSwitched) {
        group.setRates(
            Map.of(swap.source, 0.0, swap.standby, group.getRateMbps(swap.source)), false);
        swap.standby.needsResignaling = true; // That makes it an ordinary reservation.
      }
      rates.stopTunnel(isSwitched ? swap.source : swap.standby);
    } else {
      new PathTeardown(this).tearDownOldPaths(swap.standby);
    }
    onEnded.accept(swap.source);
    onEnded.accept(swap.standby);
  }
}
