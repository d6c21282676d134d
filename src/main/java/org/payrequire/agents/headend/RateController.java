package org.payrequire.agents.headend;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Message.MoveAside;
import org.payrequire.agents.RerouteMode;
import org.payrequire.agents.headend.BandwidthSearch.Goal;
import org.payrequire.agents.linkstate.ReservationTable;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.units.Grade;
import org.payrequire.units.Time;

/**
 * Sets the rates of each customer's tunnels: it limits and splits them on request, searches for the
 * bandwidth that a limited customer lacks, and merges tunnels when fewer are enough.
 */
final class RateController extends AgentComponent {
  /** The least time from a search until a change of demand starts a merge or another search. */
  private static final long HOLD_DOWN_NS = 10 * Time.MINUTE;

  private final ReservationTable table;
  private final RerouteNegotiationPolicy negotiation;
  private final RetryScheduler retries;
  private final RerouteResponder responder;
  private final SetupStarter starter;
  private final Consumer<Tunnel> onRateChanged;
  private final PathTeardown teardown = new PathTeardown(this);

  /** The groups that may be split or limited, which alone react to a change of their demand. */
  private final Set<TunnelGroup> splitOrLimitedGroups = new LinkedHashSet<>();

  /** Passes {@code onRateChanged} each tunnel whose new rate or limit must be signaled. */
  RateController(
      AgentComponent owner,
      ReservationTable table,
      RerouteNegotiationPolicy negotiation,
      RetryScheduler retries,
      RerouteResponder responder,
      SetupStarter starter,
      Consumer<Tunnel> onRateChanged) {
    super(owner);
    this.table = table;
    this.negotiation = negotiation;
    this.retries = retries;
    this.responder = responder;
    this.starter = starter;
    this.onRateChanged = onRateChanged;
  }

  /** Sends traffic into a tunnel whose {@code setup} has just been confirmed. */
  void applyReservation(Tunnel tunnel, PathSetup setup, @Nullable BandwidthSearch search) {
    RateRange rate = setup.task.rate();
    TunnelGroup group = tunnel.group;
    double mbps = Objects.requireNonNull(tunnel.getReservation()).mbps();
    boolean isCarrying = group.isCarrying(tunnel);
    boolean isNeeded = search != null || !group.hasPath() || group.isLimited();
    if (!isCarrying && !(isNeeded && group.mayAddPath())) {
      stopTunnel(tunnel); // Other tunnels have taken its traffic during the setup.
    } else if (!isCarrying || search != null || mbps < rate.mbps()) {
      Map<Tunnel, Double> ratesMbps =
          new HashMap<>(Map.of(tunnel, Math.max(mbps, Double.MIN_NORMAL)));
      if (search != null) {
        search.recordGain(mbps - rate.carriedMbps(), ratesMbps);
      }
      boolean isMove = search != null && search.getSource() != null;
      group.setRates(ratesMbps, !isMove && setup.completesDemand(mbps));
    }
  }

  /** Stops a tunnel's traffic, and returns the version below which its entries are obsolete. */
  long stopTunnel(Tunnel tunnel) {
    // A pending reservation has a later version, so its setup continues.
    long version = Objects.requireNonNull(tunnel.getReservation()).version() + 1;
    if (tunnel.group.isCarrying(tunnel)) {
      tunnel.group.setRates(Map.of(tunnel, 0.0), false);
    }
    table.removeEntry(tunnel.id, version);
    tunnel.congestedPort = null;
    if (tunnel.isIdle()) {
      teardown.tearDownOldPaths(tunnel);
    }
    return version;
  }

  /** Lowers a tunnel's rate to that of {@code request} at once. */
  void limitTunnel(Tunnel tunnel, MoveAside request) {
    if (request.mbps() < tunnel.group.getRateMbps(tunnel)) {
      tunnel.group.setRates(Map.of(tunnel, request.mbps()), false);
    }
    responder.sendReduction(request, tunnel);
    signalReduction(tunnel);
  }

  private void signalReduction(Tunnel tunnel) {
    if (tunnel.group.isCarrying(tunnel)) {
      tunnel.needsResignaling = true;
      onRateChanged.accept(tunnel);
    }
    handleIdle(tunnel.group);
  }

  /** Moves the rate of {@code request} from a tunnel to others that avoid the port. */
  void splitTunnel(Tunnel tunnel, MoveAside request) {
    TunnelGroup group = tunnel.group;
    if (group.search != null || !group.isCarrying(tunnel)) {
      responder.sendFailure(request);
      return;
    }
    var strategies = SetupStrategy.listForSplit(tunnel.getFlowSpec().grade(), request.mode());
    Set<Port> ports = Set.of(request.port());
    var goal = new Goal(tunnel, request.mbps(), strategies, ports, true, request.deadlineNs());
    startSearch(group, goal, search -> finishMove(tunnel, search, request));
  }

  private void finishMove(Tunnel source, BandwidthSearch search, @Nullable MoveAside request) {
    boolean isEmptied = source.getReservation() != null && !source.group.isCarrying(source);
    if (isEmptied) {
      long version = stopTunnel(source);
      if (request != null) {
        responder.sendSuccess(request, version);
      }
    } else if (request != null && search.hasGained() && source.getReservation() != null) {
      responder.sendReduction(request, source);
    } else if (request != null) {
      responder.sendFailure(request);
    }
    if (search.hasGained()) {
      signalReduction(source);
    } else {
      handleIdle(source.group);
    }
  }

  /** Searches for a group's shortfall with {@code strategies}, and then calls {@code onDone}. */
  void fillShortfall(TunnelGroup group, List<SetupStrategy> strategies, Runnable onDone) {
    group.isSearchDue = false;
    startSearch(group, Goal.ofShortfall(strategies), search -> onDone.run());
  }

  /** Searches for a limited group's shortfall, and has reservations rerouted to {@code depth}. */
  void restoreRate(TunnelGroup group, int depth) {
    Grade grade = group.contract.flowSpec().grade();
    fillShortfall(
        group,
        SetupStrategy.listForIncrease(grade, depth, !group.isPartlyAdmitted),
        () -> {
          if (group.isLimited()) {
            group.getPrimary().recordFailure();
          } else {
            group.getPrimary().recordSuccess();
          }
          handleIdle(group);
        });
  }

  private void startSearch(TunnelGroup group, Goal goal, Consumer<BandwidthSearch> onDone) {
    BandwidthSearch search = new BandwidthSearch(group, goal, starter, onDone);
    group.search = search;
    group.holdDownUntilNs = context.nowNs() + HOLD_DOWN_NS;
    search.tryNextTunnel();
  }

  /** Starts or schedules the search of a limited group, once it has no setup in progress. */
  void handleIdle(TunnelGroup group) {
    if (!group.isSplitOrLimited() || !group.getPrimary().isActive()) {
      return;
    }
    splitOrLimitedGroups.add(group);
    if (!group.isIdle() || !config.adapts()) {
      return;
    }
    boolean isDamped = negotiation.isDamped(group.getPrimary());
    if (group.isLimited() && group.isSearchDue && !isDamped) {
      restoreRate(group, 0);
    } else if (group.isLimited()) {
      retries.scheduleRetry(group.getPrimary());
    }
    if (group.isIdle() && !isDamped) {
      group.listCarrying().forEach(this::resignalIfStale);
    }
  }

  /** Ports choose their victims by whether a customer is limited, so they must know. */
  private void resignalIfStale(Tunnel tunnel) {
    Reservation reservation = tunnel.getReservation();
    if (reservation != null
        && !tunnel.needsResignaling
        && tunnel.isIdle()
        && reservation.isRateLimited() != tunnel.group.isLimited()) {
      tunnel.needsResignaling = true;
      onRateChanged.accept(tunnel);
    }
  }

  /** Reacts to new measurements: a demand may have passed its limit, or may fit fewer tunnels. */
  void updateDemands() {
    splitOrLimitedGroups.removeIf(
        group -> !group.isSplitOrLimited() || !group.getPrimary().isActive());
    for (TunnelGroup group : List.copyOf(splitOrLimitedGroups)) {
      double previousMbps = group.lastDemandMbps;
      group.lastDemandMbps = group.getDemandMbps();
      if (!config.adapts() || group.lastDemandMbps == previousMbps) {
        continue;
      }
      if (!group.isLimited()) {
        retries.endWaitForIncrease(group.getPrimary());
        mergeIfDue(group);
        handleIdle(group);
      } else if (!retries.isScheduled(group.getPrimary())
          || (group.lastDemandMbps < previousMbps && context.nowNs() >= group.holdDownUntilNs)) {
        group.isSearchDue = true;
        handleIdle(group);
      }
    }
  }

  /** Moves the traffic of the smallest tunnel to another that has a growth margin for it. */
  private void mergeIfDue(TunnelGroup group) {
    List<Tunnel> tunnels = group.listCarrying();
    if (tunnels.size() > 1 && group.isIdle() && context.nowNs() >= group.holdDownUntilNs) {
      Tunnel source =
          tunnels.stream().min(Comparator.comparingDouble(group::getRateMbps)).orElseThrow();
      var strategies =
          SetupStrategy.listForReroute(source.getFlowSpec().grade(), RerouteMode.REOPTIMIZE, 0);
      var goal =
          new Goal(source, Double.POSITIVE_INFINITY, strategies, Set.of(), false, Long.MAX_VALUE);
      startSearch(group, goal, search -> finishMove(source, search, null));
    }
  }
}
