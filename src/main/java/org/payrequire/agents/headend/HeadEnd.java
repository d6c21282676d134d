package org.payrequire.agents.headend;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Message;
import org.payrequire.agents.NetworkDemandState;
import org.payrequire.agents.Notification.LinkUpdate;
import org.payrequire.agents.RateCeilings;
import org.payrequire.agents.SwapMessage;
import org.payrequire.agents.linkstate.ReservationTable;
import org.payrequire.market.ServiceContract;
import org.payrequire.platform.Address;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.TunnelId;

/**
 * Owns the tunnels that enter the network at one router, from the sale to the end of the contract.
 * It converts each message into events for the {@link TunnelStateMachine} of the tunnels concerned.
 */
public final class HeadEnd extends AgentComponent {
  private final RerouteNegotiationPolicy negotiation = new RerouteNegotiationPolicy(this);
  private final RetryScheduler retries = new RetryScheduler(this, negotiation, this::retryTunnel);
  private final RerouteResponder responder = new RerouteResponder(this);
  private final TunnelStateMachine stateMachine;
  private final CeilingPolicer policer;
  private final Map<String, TunnelGroup> groups = new LinkedHashMap<>();

  /** Creates a head end that passes its reservation requests to {@code firstHop}. */
  public HeadEnd(AgentComponent owner, ReservationTable table, Consumer<Message.Reserve> firstHop) {
    super(owner);
    stateMachine = new TunnelStateMachine(this, table, firstHop, negotiation, retries, responder);
    policer = new CeilingPolicer(this, negotiation, stateMachine.rates);
  }

  /** Recreates the tunnels of the router's access list after a crash. */
  public void recoverTunnels() {
    for (ServiceContract contract : List.copyOf(router.getContracts().values())) {
      stateMachine.handleRestart(createGroup(contract));
    }
    new PathTeardown(this).scheduleSweep(streamTunnels().toList());
  }

  private Stream<Tunnel> streamTunnels() {
    return groups.values().stream().flatMap(group -> group.listTunnels().stream());
  }

  private @Nullable Tunnel findTunnel(TunnelId id) {
    TunnelGroup group = groups.get(id.customer());
    return group == null ? null : group.findTunnel(id.label());
  }

  private TunnelGroup createGroup(ServiceContract contract) {
    TunnelGroup group = new TunnelGroup(this, contract);
    groups.put(contract.getCustomer(), group);
    context.at(contract.flowSpec().endNs(), () -> removeGroup(group));
    return group;
  }

  private void removeGroup(TunnelGroup group) {
    groups.remove(group.contract.getCustomer());
    policer.removeGroup(group);
    group.listTunnels().forEach(retries::cancelRetry);
    group.listTunnels().forEach(responder::cancelOffer);
    router.getContracts().remove(group.contract.getCustomer());
  }

  private void retryTunnel(Tunnel tunnel) {
    stateMachine.handleRetry(tunnel);
  }

  public void handleProvision(Message.Provision request) {
    TunnelGroup group = groups.get(request.contract().getCustomer());
    stateMachine.handleProvision(
        (group == null ? createGroup(request.contract()) : group).getPrimary(), request);
  }

  /** Repairs a tunnel that lost its path before this router learned of its sale. */
  public void handleSale(String customer) {
    TunnelGroup group = groups.get(customer);
    if (group != null) {
      retryTunnel(group.getPrimary());
    }
  }

  public void handleReservationReply(Message.ReservationMessage reply) {
    Tunnel tunnel = findTunnel(reply.getTunnelId());
    if (tunnel != null && tunnel.state instanceof TunnelState.Signaling signaling) {
      signaling.setup().handleReply(reply);
    }
  }

  public void handleRerouteRequest(Message.MoveAside request) {
    Tunnel tunnel = findTunnel(request.getTunnelId());
    if (tunnel == null) {
      responder.sendFailure(request);
    } else {
      stateMachine.handleRerouteRequest(tunnel, request);
    }
  }

  /** Returns the reservations of the tunnels that a swap could move now. */
  public List<Reservation> listSwappable() {
    return streamTunnels()
        .filter(stateMachine.swaps::isSwappable)
        .map(tunnel -> Objects.requireNonNull(tunnel.getReservation()))
        .toList();
  }

  public void handleSwapRequest(Address coordinator, SwapMessage.SwapRequest request) {
    stateMachine.swaps.handleRequest(coordinator, request, findTunnel(request.getTunnelId()));
  }

  public void handleSwapCommit(SwapMessage.SwapCommit commit) {
    TunnelGroup group = groups.get(commit.customer());
    if (group != null) {
      stateMachine.swaps.handleCommit(commit, group);
    }
  }

  /** Stores a link's new properties and grade, and checks the tunnels that cross it. */
  public void handleLinkChange(Message.LinkChange change) {
    Port port = change.port();
    ted.updateLinkState(LinkState.idle(port, change.properties(), change.grade()), context.nowNs());
    boolean hasFallen = !change.grade().isAtLeast(change.previousGrade());
    for (Tunnel tunnel : listTunnelsOn(port)) {
      if (hasFallen) {
        stateMachine.handleGradeFall(tunnel, port);
      } else {
        stateMachine.handleLinkChange(tunnel);
      }
    }
  }

  /** Stores improved link states, which may give waiting tunnels a path. */
  public void handleLinkUpdate(LinkUpdate update) {
    if (ted.applyUpdates(update.links(), context.nowNs())) {
      retries.endHoldDowns();
      if (!config.adapts()) { // Monitors report no changes under this policy.
        update
            .links()
            .forEach(state -> listTunnelsOn(state.port()).forEach(stateMachine::handleLinkChange));
      }
    }
    retries.waitList.scheduleScan(0);
    responder.scheduleOffers();
  }

  /** Returns the tunnels that cross {@code port}, higher grades first. */
  private List<Tunnel> listTunnelsOn(Port port) {
    return streamTunnels()
        .filter(tunnel -> tunnel.getRoute().contains(port))
        .sorted(Comparator.comparing((Tunnel tunnel) -> tunnel.getFlowSpec().grade()).reversed())
        .toList();
  }

  /** Lets the smallest tunnel that waits for {@code port} negotiate at once. */
  public void handleRerouteOpportunity(Port port) {
    Tunnel tunnel = retries.waitList.findSmallestBlockedBy(port);
    if (tunnel != null) {
      tunnel.hasOpportunity = true;
      retryTunnel(tunnel);
    }
  }

  public void handleDemandNotice(Address trader, NetworkDemandState state) {
    negotiation.setDemandState(trader, state);
    streamTunnels().forEach(retries::scheduleNegotiation);
  }

  public void handleCeilings(RateCeilings ceilings) {
    policer.applyCeilings(ceilings, groups);
  }

  /** Reads the new rates of the customers that wait, have a rate limit or are split. */
  public void updateDemands() {
    stateMachine.rates.updateDemands();
    policer.updateDemands();
    retries.updateDemands();
  }
}
