package org.payrequire.routing.swap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.FlowSpec;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.routing.allocation.AllocatedFlow;
import org.payrequire.routing.allocation.AllocatedPath;
import org.payrequire.routing.allocation.CentralAllocator;

/**
 * Finds new routes for a few constant-rate reservations that make room for refused requests. It
 * runs the {@link CentralAllocator} from the present routes, and then takes back every change that
 * the result does not need.
 */
public final class SwapPlanner {
  private static final long STEP_BUDGET = 2_000_000;

  /** Link states are rounded to this precision. */
  private static final double TOLERANCE_MBPS = 1e-5;

  private final Atlas atlas;
  private final SlaEvaluator slaEvaluator;
  private final CentralAllocator allocator;
  private final Map<Port, LinkState> states = new HashMap<>();
  private final Map<Reservation, AllocatedFlow> tunnels = new LinkedHashMap<>();
  private final List<AllocatedFlow> requests = new ArrayList<>();

  /** By port: the load and margins that no movable reservation accounts for. */
  private final Map<Port, Double> fixedLoadsMbps = new HashMap<>();

  /** By port, the reservations that the plan puts there. */
  private final Map<Port, List<Reservation>> planned = new HashMap<>();

  public SwapPlanner(Atlas atlas, SlaEvaluator slaEvaluator, SplittableRandom random) {
    this.atlas = atlas;
    this.slaEvaluator = slaEvaluator;
    allocator = new CentralAllocator(atlas, slaEvaluator, random);
  }

  /** Adds one router's link states, and the reservations that start there and may be moved. */
  public void addRouter(List<LinkState> links, List<Reservation> reservations) {
    links.forEach(state -> states.put(state.port(), state));
    for (Reservation reservation : reservations) {
      AllocatedFlow flow = addFlow(reservation.flowSpec(), reservation.mbps());
      flow.markAdmitted();
      flow.requireMargin();
      allocator.restorePaths(flow, Map.of(reservation.route(), reservation.mbps()));
      tunnels.put(reservation, flow);
      addToPlan(reservation);
    }
  }

  public void addRequest(FlowSpec flowSpec, double mbps) {
    AllocatedFlow flow = addFlow(flowSpec, mbps);
    if (slaEvaluator.isMetByLeastDelayRoute(flowSpec, mbps, this::getProperties, false)) {
      flow.requireMargin();
    }
    requests.add(flow);
  }

  /**
   * A swap moves whole contracts, and never preempts one, so all have one path and one priority.
   */
  private AllocatedFlow addFlow(FlowSpec spec, double mbps) {
    return allocator.addFlow(spec.withConstantRate(1), mbps, 0);
  }

  /**
   * Returns the new route of each reservation that must move; none if no request can be admitted.
   */
  public Map<Reservation, List<Port>> planRoutes() {
    atlas.ports().forEach(this::initializePort);
    allocator.allocate(STEP_BUDGET);
    Map<Reservation, Reservation> moves = new LinkedHashMap<>();
    for (Map.Entry<Reservation, AllocatedFlow> tunnel : tunnels.entrySet()) {
      Reservation old = tunnel.getKey();
      List<AllocatedPath> paths = tunnel.getValue().getPaths();
      if (tunnel.getValue().isLimited() || !paths.get(0).route().equals(old.route())) {
        Reservation moved = toReservation(tunnel.getValue());
        if (moved == null) {
          return Map.of();
        }
        moves.put(old, moved);
        replaceInPlan(old, moved);
      }
    }
    List<Reservation> admitted =
        requests.stream().map(this::toReservation).filter(Objects::nonNull).toList();
    admitted.forEach(this::addToPlan);
    while (moves.entrySet().removeIf(move -> tryRevert(move.getKey(), move.getValue()))) {
      // One reservation's return can free the route of another.
    }
    Map<Reservation, List<Port>> routes = new LinkedHashMap<>();
    moves.forEach((old, moved) -> routes.put(old, moved.route()));
    return admitted.isEmpty() ? Map.of() : routes;
  }

  /** A port whose router has not replied keeps its reservations, and takes no others. */
  private void initializePort(Port port) {
    LinkState state = states.get(port);
    double fixedMbps =
        state == null ? 0 : Math.max(0, computeResidualMbps(port) - state.roomMbps());
    fixedLoadsMbps.put(port, fixedMbps);
    allocator.setLinkProperties(port, getProperties(port));
    allocator.setBackground(port, Math.max(0, fixedMbps - TOLERANCE_MBPS));
    allocator.setFrozen(port, state == null);
  }

  /** Returns null unless the flow has its whole rate, and its grade. */
  private @Nullable Reservation toReservation(AllocatedFlow flow) {
    if (flow.isLimited()) {
      return null;
    }
    FlowSpec spec = flow.getSpec();
    List<Port> route = flow.getPaths().get(0).route();
    double mbps = flow.getDemandMbps();
    int level = slaEvaluator.findMinLevel(route, this::getProperties, mbps, spec.grade(), false);
    if (level == SlaEvaluator.NO_LEVEL && requests.contains(flow)) {
      level = slaEvaluator.findMinLevel(route, this::getProperties, mbps, spec.grade(), true);
    }
    return level == SlaEvaluator.NO_LEVEL
        ? null
        : new Reservation(spec, route, 0, spec.grade(), level, mbps);
  }

  private boolean tryRevert(Reservation old, Reservation moved) {
    replaceInPlan(moved, old);
    boolean fits =
        old.route().stream().allMatch(port -> computeResidualMbps(port) >= -TOLERANCE_MBPS);
    if (!fits) {
      replaceInPlan(old, moved);
    }
    return fits;
  }

  private double computeResidualMbps(Port port) {
    List<Reservation> reservations = planned.getOrDefault(port, List.of());
    int level = reservations.stream().mapToInt(Reservation::level).max().orElse(0);
    return atlas.headroom(port, getProperties(port).capacityMbps()).getLimitMbps(level)
        - fixedLoadsMbps.getOrDefault(port, 0.0)
        - reservations.stream().mapToDouble(Reservation::mbps).sum();
  }

  private LinkProperties getProperties(Port port) {
    LinkState state = states.get(port);
    return state == null ? port.wire() : state.wire();
  }

  private void replaceInPlan(Reservation removed, Reservation added) {
    removed.route().forEach(port -> Objects.requireNonNull(planned.get(port)).remove(removed));
    addToPlan(added);
  }

  private void addToPlan(Reservation reservation) {
    reservation
        .route()
        .forEach(port -> planned.computeIfAbsent(port, key -> new ArrayList<>()).add(reservation));
  }
}
