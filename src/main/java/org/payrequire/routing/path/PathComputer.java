package org.payrequire.routing.path;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.payrequire.routing.AdmissionMode;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.Bisection;
import org.payrequire.routing.FlowSpec;
import org.payrequire.routing.HeadroomTable;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.MeasurementRounding;
import org.payrequire.routing.PathChoice;
import org.payrequire.routing.Port;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.routing.path.TrafficEngineeringDatabase.Entry;
import org.payrequire.units.Grade;

/**
 * Constrained shortest path first (CSPF): computes the next route to signal, from the static
 * topology and one agent's traffic engineering database.
 */
public record PathComputer(
    Atlas atlas,
    SlaEvaluator slaEvaluator,
    TrafficEngineeringDatabase database,
    PathChoice costFunction,
    SplittableRandom random) {
  /** The added cost of a link whose stale state lacks bandwidth or is degraded. */
  private static final double STALENESS_PENALTY_HOPS = 1;

  /**
   * Under {@link MarginPolicy#MARGIN_LOW_HEADROOM}, a route's headroom may take this share of a
   * link, or the next constant's share of the flow's rate.
   */
  private static final double MAX_HEADROOM_SHARE_OF_CAPACITY = 0.03;

  private static final double MAX_HEADROOM_SHARE_OF_RATE = 0.25;

  static final double HOPS_PER_LOSS = 1e3;

  /** The maximum random share added to a cost in a displacing search, to vary its retries. */
  private static final double MAX_COST_JITTER = 0.8;

  /** A search for the widest path looks for one that is at least this much wider than its best. */
  private static final double WIDENING_FACTOR = 1.25;

  /** The most searches for one path, each without the ports at which the earlier ones failed. */
  private static final int MAX_SEARCH_COUNT = 3;

  private static final double PRUNED = Double.POSITIVE_INFINITY;

  /** Returns the cheapest path that is predicted to satisfy {@code request}, or null. */
  public @Nullable ComputedPath computePath(PathRequest request) {
    if (request.maxHops() == 0) {
      return null;
    }
    if (costFunction.prefersLeastDelay()) {
      List<Port> leastDelayRoute = getLeastDelayRoute(request);
      ComputedPath path =
          hasNoPenalty(leastDelayRoute, request) ? evaluateRoute(leastDelayRoute, request) : null;
      if (path != null) {
        return path;
      }
    }
    // The search prunes at level 0, so a route that fails at its own level can hide one that fits.
    Set<Port> failedPorts = new HashSet<>();
    for (int count = 0; count < MAX_SEARCH_COUNT; count++) {
      Set<Port> prunedPorts = Set.copyOf(failedPorts);
      ToDoubleFunction<Port> cost =
          port -> prunedPorts.contains(port) ? PRUNED : computeCost(port, request);
      ComputedPath path = searchPath(request, cost, failedPorts::add);
      if (path != null || failedPorts.size() == prunedPorts.size()) {
        return path;
      }
    }
    return null;
  }

  /**
   * Returns a path with as much of the request's rate as fits, or null if {@code minMbps} fits on
   * none. It is {@code preferredRoute} if that has room, and else about the widest path.
   */
  public @Nullable ComputedPath computeWidestPath(
      PathRequest request, double minMbps, List<Port> preferredRoute) {
    ComputedPath path = evaluateRoute(preferredRoute, request.withRate(minMbps));
    if (path != null) {
      return widenPath(path, request);
    }
    ComputedPath widest = null;
    path = computePath(request.withRate(minMbps));
    while (path != null) {
      widest = widenPath(path, request);
      double nextMbps = Math.min(request.mbps(), WIDENING_FACTOR * widest.mbps());
      path = nextMbps > widest.mbps() ? computePath(request.withRate(nextMbps)) : null;
    }
    return widest;
  }

  private ComputedPath widenPath(ComputedPath path, PathRequest request) {
    DoubleFunction<@Nullable ComputedPath> evaluate =
        mbps -> evaluateRoute(path.route(), request.withRate(mbps));
    ComputedPath widened = evaluate.apply(request.mbps());
    if (widened == null) {
      double mbps =
          Bisection.search(path.mbps(), request.mbps(), rate -> evaluate.apply(rate) != null)
              .passing();
      widened = evaluate.apply(Math.max(path.mbps(), MeasurementRounding.floorRate(mbps)));
    }
    return widened == null ? path : widened;
  }

  /** Returns {@code route} with its headroom level, or null if it fails {@code request}. */
  public @Nullable ComputedPath evaluateRoute(List<Port> route, PathRequest request) {
    return evaluateRoute(route, request, port -> {});
  }

  /** Passes {@code onPruned} the first port that fails at the route's headroom level. */
  private @Nullable ComputedPath evaluateRoute(
      List<Port> route, PathRequest request, Consumer<Port> onPruned) {
    if (route.isEmpty()
        || route.size() > request.maxHops()
        || request.excludedRoutes().contains(route)) {
      return null;
    }
    int level = computeLevel(route, request);
    if (level == SlaEvaluator.NO_LEVEL) {
      return null;
    }
    for (Port port : route) {
      if (isPruned(port, request, level)) {
        onPruned.accept(port);
        return null;
      }
    }
    if (request.marginPolicy() == MarginPolicy.MARGIN_LOW_HEADROOM
        && exceedsHeadroomLimit(route, 0, level, request)) {
      int leastDelayLevel = Math.max(0, computeLevel(getLeastDelayRoute(request), request));
      if (exceedsHeadroomLimit(route, leastDelayLevel, level, request)) {
        return null;
      }
    }
    return new ComputedPath(route, level, request.mbps());
  }

  /**
   * Returns the shortest route outside {@code excludedPorts} that would meet a flow's SLA if every
   * link were idle, or an empty list if there is none.
   */
  public List<Port> findIdleRoute(FlowSpec flowSpec, double mbps, Set<Port> excludedPorts) {
    PathRequest request =
        PathRequest.of(flowSpec, mbps, AdmissionMode.REROUTE_OTHERS, excludedPorts, Long.MAX_VALUE);
    ToDoubleFunction<Port> cost =
        port -> isPruned(port, request, 0) ? PRUNED : atlas.getLinkCost(port);
    ComputedPath path = searchPath(request, cost, port -> {});
    return path == null ? List.of() : path.route();
  }

  private int computeLevel(List<Port> route, PathRequest request) {
    return slaEvaluator.findMinLevel(
        route,
        port -> getLinkProperties(port, request),
        request.flowSpec().getGuaranteedMbps(request.mbps()),
        request.grade(),
        request.marginPolicy() == MarginPolicy.NO_MARGIN);
  }

  private List<Port> getLeastDelayRoute(PathRequest request) {
    return atlas.quickestRoute(request.flowSpec().from(), request.flowSpec().to());
  }

  /** Returns whether {@code level} withholds much more of some link than {@code baseLevel} does. */
  private boolean exceedsHeadroomLimit(
      List<Port> route, int baseLevel, int level, PathRequest request) {
    for (Port port : route) {
      double capacityMbps = getLinkProperties(port, request).capacityMbps();
      HeadroomTable headroom = atlas.headroom(port, capacityMbps);
      double maxMbps =
          Math.max(
              MAX_HEADROOM_SHARE_OF_CAPACITY * capacityMbps,
              MAX_HEADROOM_SHARE_OF_RATE * request.mbps());
      if (headroom.getLimitMbps(baseLevel) - headroom.getLimitMbps(level) > maxMbps) {
        return true;
      }
    }
    return false;
  }

  private boolean hasNoPenalty(List<Port> route, PathRequest request) {
    for (Port port : route) {
      if (computePenaltyHops(port, request) > 0) {
        return false;
      }
    }
    return true;
  }

  private @Nullable ComputedPath searchPath(
      PathRequest request, ToDoubleFunction<Port> cost, Consumer<Port> onPruned) {
    int destination = request.flowSpec().to().index();
    return new ConstrainedPathSearch(
            atlas,
            request.flowSpec(),
            slaEvaluator.getMaxDelayMs(request.grade()),
            port -> getLinkProperties(port, request).delayMs(),
            cost,
            router -> atlas.getLeastCost(router, destination),
            database.computeDelaySavingMs())
        .findFirst(route -> evaluateRoute(route, request, onPruned));
  }

  private double computeCost(Port port, PathRequest request) {
    if (isPruned(port, request, 0)) {
      return PRUNED;
    }
    Entry entry = findRecentEntry(port, request);
    LinkState state =
        entry == null ? LinkState.idle(port, database.getBestProperties(port)) : entry.state();
    double addedMbps = Math.max(0, request.getAddedMbps(port));
    double cost =
        atlas.getLinkCost(port)
            + HOPS_PER_LOSS * getLinkProperties(port, request).loss()
            + Math.max(0, costFunction.penalty(state, addedMbps))
            + computePenaltyHops(port, request);
    return request.admissionMode().canDisplaceOthers()
        ? cost * (1 + MAX_COST_JITTER * random.nextDouble())
        : cost;
  }

  private double computePenaltyHops(Port port, PathRequest request) {
    Entry entry = findRecentEntry(port, request);
    if (entry == null) {
      return 0;
    }
    boolean wasDegraded =
        entry.timeNs() < request.trustedSinceNs()
            && entry.state().wire().isWorseThan(database.getBestProperties(port));
    boolean isFull = lacksBandwidth(entry.state(), request, 0);
    return entry.failurePenaltyHops() + (wasDegraded || isFull ? STALENESS_PENALTY_HOPS : 0);
  }

  private boolean isPruned(Port port, PathRequest request, int level) {
    LinkProperties properties = getLinkProperties(port, request);
    if (!properties.up()
        || request.excludedPorts().contains(port)
        || !getLinkGrade(port, request).isAtLeast(request.grade())
        || request.mbps() > atlas.headroom(port, properties.capacityMbps()).getLimitMbps(level)) {
      return true;
    }
    LinkState state =
        database.findTrustedState(port, request.getAddedMbps(port), request.trustedSinceNs());
    return state != null
        && !request.admissionMode().canDisplaceOthers()
        && lacksBandwidth(state, request, level);
  }

  private boolean lacksBandwidth(LinkState state, PathRequest request, int level) {
    double growthMbps =
        request.admissionMode() == AdmissionMode.WITH_GROWTH_MARGIN ? state.growthMbps() : 0;
    boolean isTooLoaded = request.admissionMode() == AdmissionMode.IDLE && !state.hasLowLoad();
    double addedMbps = request.getAddedMbps(state.port());
    return (isTooLoaded && addedMbps > 0)
        || addedMbps > database.computeResidualMbps(state, level) - growthMbps;
  }

  /** Monitors report changes on the current route, so those links' states never go stale. */
  private LinkProperties getLinkProperties(Port port, PathRequest request) {
    if (request.currentRoute().contains(port)) {
      return database.getLinkProperties(port);
    }
    LinkState state = database.findTrustedState(port, request.mbps(), request.trustedSinceNs());
    return state == null ? database.getBestProperties(port) : state.wire();
  }

  private Grade getLinkGrade(Port port, PathRequest request) {
    Grade grade = database.getLinkGrade(port);
    if (grade == Grade.FIVE || request.currentRoute().contains(port)) {
      return grade;
    }
    return database.getState(port, request.mbps(), request.trustedSinceNs()).grade();
  }

  private @Nullable Entry findRecentEntry(Port port, PathRequest request) {
    Entry entry = database.findEntry(port);
    return entry != null && entry.timeNs() >= request.ignoredBeforeNs() ? entry : null;
  }
}
