package org.payrequire.routing.allocation;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.Port;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.routing.path.ConstrainedPathSearch;
import org.payrequire.units.Grade;

/** Finds the cheapest route that meets a flow's grade and has a minimum of available bandwidth. */
final class ResidualPathSearch {
  private static final double HOPS_PER_LOSS = 1e3;
  private static final double FULL_PORT_HOPS = 4;

  /** A port costs this for each time that its capacity fits into the network's highest. */
  private static final double HOPS_PER_CAPACITY_RATIO = 0.05;

  private static final double MAX_CAPACITY_HOPS = 3;
  private static final int MAX_SEARCH_COUNT = 4;

  private final Atlas atlas;
  private final SlaEvaluator slaEvaluator;
  private final PortLoads loads;
  private final double maxCapacityMbps;
  private double delaySavingMs;
  private int delaySavingVersion;

  /** The number of ports examined so far, which measures effort independently of the machine. */
  long stepCount;

  ResidualPathSearch(Atlas atlas, SlaEvaluator slaEvaluator, PortLoads loads) {
    this.atlas = atlas;
    this.slaEvaluator = slaEvaluator;
    this.loads = loads;
    maxCapacityMbps =
        atlas.ports().stream().mapToDouble(port -> port.wire().capacityMbps()).max().orElse(0);
  }

  /** Returns a path with between {@code minMbps} and {@code maxMbps}, or null. */
  @Nullable AllocatedPath findPath(
      AllocatedFlow flow, AvailableBandwidth available, double minMbps, double maxMbps) {
    return findPath(flow, available, minMbps, maxMbps, port -> computeCost(port, maxMbps));
  }

  /**
   * Searches with the grader's safety margin, and then without. No cost is below the static one.
   */
  @Nullable AllocatedPath findPath(
      AllocatedFlow flow,
      AvailableBandwidth available,
      double minMbps,
      double maxMbps,
      ToDoubleFunction<Port> cost) {
    double thresholdMbps =
        Math.max(AllocatedFlow.TOLERANCE_MBPS, minMbps - AllocatedFlow.TOLERANCE_MBPS / 2);
    FailedSearch failure = flow.isDegraded ? flow.failedDegradedSearch : flow.failedSearch;
    stepCount += 1 + failure.countBlockers();
    if (failure.stillApplies(available, thresholdMbps, loads.linkVersion)) {
      return null;
    }
    List<FailedSearch.Blocker> blockers = new ArrayList<>();
    AvailableBandwidth recording =
        (port, level) -> {
          stepCount++;
          double mbps = available.getAvailableMbps(port, level);
          if (mbps < thresholdMbps) {
            blockers.add(new FailedSearch.Blocker(port, level));
          }
          return mbps;
        };
    // The search prunes at level 0, so a route that fails at its own level can hide one that fits.
    BitSet excludedPorts = new BitSet();
    ToDoubleFunction<Port> prunedCost =
        port ->
            excludedPorts.get(port.index()) || recording.getAvailableMbps(port, 0) < thresholdMbps
                ? Double.POSITIVE_INFINITY
                : cost.applyAsDouble(port);
    for (int i = 0; i < MAX_SEARCH_COUNT; i++) {
      AllocatedPath path = searchOnce(flow, prunedCost, recording, thresholdMbps);
      if (path != null) {
        return path.withRate(Math.min(maxMbps, path.mbps()));
      }
      int excludedCount = excludedPorts.cardinality();
      blockers.stream()
          .filter(blocker -> blocker.level() > 0)
          .forEach(blocker -> excludedPorts.set(blocker.port().index()));
      if (excludedPorts.cardinality() == excludedCount) {
        break;
      }
    }
    failure.recordFailure(blockers, loads.linkVersion);
    return null;
  }

  private @Nullable AllocatedPath searchOnce(
      AllocatedFlow flow,
      ToDoubleFunction<Port> cost,
      AvailableBandwidth available,
      double minMbps) {
    List<List<Port>> candidates = new ArrayList<>();
    AllocatedPath path =
        createSearch(flow, cost)
            .findFirst(
                route -> {
                  candidates.add(route);
                  return evaluateRoute(flow, route, available, minMbps, false);
                });
    for (int i = 0; path == null && !flow.requiresMargin && i < candidates.size(); i++) {
      path = evaluateRoute(flow, candidates.get(i), available, minMbps, true);
    }
    return path;
  }

  /** Returns the cost, in hops, of adding {@code mbps} to a port. */
  double computeCost(Port port, double mbps) {
    PortLoads.PortLoad load = loads.getLoad(port);
    double capacityMbps = load.properties.capacityMbps();
    double utilization =
        Math.min(1, (load.backgroundMbps + load.allocatedMbps + mbps) / capacityMbps);
    double squared = utilization * utilization;
    return atlas.getLinkCost(port)
        + HOPS_PER_LOSS * load.properties.loss()
        + Math.min(MAX_CAPACITY_HOPS, HOPS_PER_CAPACITY_RATIO * maxCapacityMbps / capacityMbps)
        + FULL_PORT_HOPS * squared * squared;
  }

  /** Returns the lowest headroom level at which a route is up and meets a flow's grade, if any. */
  int findLevel(AllocatedFlow flow, List<Port> route, boolean withoutMargin) {
    if (!route.stream().allMatch(port -> loads.getLoad(port).properties.up())) {
      return SlaEvaluator.NO_LEVEL;
    }
    stepCount += 5L * route.size();
    return flow.isDegraded
        ? 0
        : slaEvaluator.findMinLevel(
            route,
            port -> loads.getLoad(port).properties,
            flow.spec.getGuaranteedMbps(flow.demandMbps),
            flow.spec.grade(),
            withoutMargin);
  }

  private @Nullable AllocatedPath evaluateRoute(
      AllocatedFlow flow,
      List<Port> route,
      AvailableBandwidth available,
      double minMbps,
      boolean withoutMargin) {
    int level = findLevel(flow, route, withoutMargin);
    if (level == SlaEvaluator.NO_LEVEL) {
      return null;
    }
    double mbps = available.findBottleneckMbps(route, level);
    boolean isWasteful =
        mbps < flow.demandMbps
            && route.stream().anyMatch(port -> withholdsMost(port, level, flow.demandMbps));
    return mbps < minMbps || isWasteful ? null : new AllocatedPath(route, level, mbps);
  }

  /** Returns whether {@code level} withholds over half of a port, and more than {@code mbps}. */
  private boolean withholdsMost(Port port, int level, double mbps) {
    PortLoads.PortLoad load = loads.getLoad(port);
    return load.computeWithheldMbps(level) > Math.max(mbps, load.headroom.getLimitMbps(level));
  }

  private ConstrainedPathSearch createSearch(AllocatedFlow flow, ToDoubleFunction<Port> cost) {
    ToDoubleFunction<Port> delayMs = port -> loads.getLoad(port).properties.delayMs();
    if (delaySavingVersion != loads.linkVersion) {
      delaySavingVersion = loads.linkVersion;
      delaySavingMs =
          atlas.ports().stream()
              .mapToDouble(port -> Math.max(0, port.wire().delayMs() - delayMs.applyAsDouble(port)))
              .sum();
    }
    int destination = flow.spec.to().index();
    return new ConstrainedPathSearch(
        atlas,
        flow.spec,
        slaEvaluator.getMaxDelayMs(flow.isDegraded ? Grade.ONE : flow.spec.grade()),
        delayMs,
        cost,
        router -> atlas.getLeastCost(router, destination),
        delaySavingMs);
  }
}
