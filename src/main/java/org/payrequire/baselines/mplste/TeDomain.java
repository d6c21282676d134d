package org.payrequire.baselines.mplste;

import org.payrequire.routing.Atlas;
import org.payrequire.routing.Port;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.topology.path.ShortestPaths;

/** The static configuration that all routers share: the map, the TE metrics and the grader. */
final class TeDomain {
  static final int MAX_SMALL_ROUTER_COUNT = 100;

  private static final double METRIC_UNITS = 1e3;

  final Atlas atlas;
  final SlaEvaluator slaEvaluator;
  private final long[] metrics;
  private final ShortestPaths leastMetricPaths;

  TeDomain(Atlas atlas, SlaEvaluator slaEvaluator) {
    this.atlas = atlas;
    this.slaEvaluator = slaEvaluator;
    double referenceMbps =
        atlas.ports().stream().mapToDouble(port -> port.wire().capacityMbps()).max().orElse(1);
    metrics =
        atlas.ports().stream()
            .mapToLong(
                port ->
                    Math.round(
                        METRIC_UNITS
                            * atlas.getLinkCost(port)
                            * referenceMbps
                            / port.wire().capacityMbps()))
            .toArray();
    leastMetricPaths = atlas.computeShortestPaths(metrics);
  }

  /** Returns whether the network is so large that flooding and retries are throttled. */
  boolean isLarge() {
    return atlas.sites().size() > MAX_SMALL_ROUTER_COUNT;
  }

  /** Returns a port's TE metric: inversely proportional to its capacity, and rising with delay. */
  double getMetric(Port port) {
    return metrics[port.index()];
  }

  /** Returns the least sum of TE metrics between two routers, without any constraint. */
  double getLeastMetric(int from, int to) {
    return leastMetricPaths.getDistance(from, to);
  }
}
