package org.payrequire.agents.prediction;

import static org.payrequire.routing.MeasurementRounding.roundRate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.payrequire.agents.CustomerRateSample;
import org.payrequire.agents.RateCeilings;
import org.payrequire.agents.RouteShare;
import org.payrequire.routing.Port;
import org.payrequire.routing.Site;

/**
 * Computes the rate ceilings of variable-rate customers for one slot.
 *
 * <p>Every customer keeps its measured rate. A port's free bandwidth first covers each customer's
 * <i>margin</i>, from that rate up to its provisioned rate, and is shared max-min fairly if it does
 * not cover all. Any one customer may also use the <i>burst bandwidth</i>: the free bandwidth less
 * the root sum of squares of the margins, which are assumed to be used independently.
 */
final class CeilingPlanner {
  /** A ceiling that includes at least this share of the burst bandwidth is not changed. */
  private static final double MIN_BURST_SHARE = 0.5;

  private final boolean policesFullPorts;
  private final PortBudget[] budgets;
  private final List<Demand> demands = new ArrayList<>();

  private record Demand(
      Site headEnd,
      CustomerRateSample sample,
      List<RouteShare> routes,
      double marginMbps,
      double minCeilingMbps) {}

  /** Unless {@code policesFullPorts} is set, a port without burst bandwidth bounds no ceiling. */
  CeilingPlanner(int portCount, boolean policesFullPorts) {
    this.policesFullPorts = policesFullPorts;
    budgets = new PortBudget[portCount];
    Arrays.setAll(budgets, port -> new PortBudget());
  }

  /** Sets the load above which {@code port} violates an SLA. Other ports bound no ceiling. */
  void setLimit(Port port, double limitMbps) {
    budgets[port.index()].limitMbps = limitMbps;
  }

  /** Adds traffic that no ceiling applies to. */
  void addLoad(Port port, double mbps) {
    budgets[port.index()].loadMbps += mbps;
  }

  /**
   * Adds a variable-rate customer.
   *
   * @param peakMbps its {@link org.payrequire.agents.DemandForecast#peakMbps}. If that exceeds
   *     {@code provisionedMbps}, the ports are about to free bandwidth for it, so the ceiling
   *     includes it
   */
  void addCustomer(
      Site headEnd,
      CustomerRateSample sample,
      List<RouteShare> routes,
      double provisionedMbps,
      double peakMbps) {
    double marginMbps = sample.isLimited() ? 0 : Math.max(0, provisionedMbps - sample.mbps());
    for (RouteShare route : routes) {
      for (Port port : route.route()) {
        budgets[port.index()].addDemand(route.share() * sample.mbps(), route.share() * marginMbps);
      }
    }
    if (!sample.isLimited() && !routes.isEmpty()) {
      double minCeilingMbps = peakMbps > roundRate(provisionedMbps) ? peakMbps : 0;
      demands.add(new Demand(headEnd, sample, routes, marginMbps, minCeilingMbps));
    }
  }

  /** Returns the ceilings to change, for each head end that has a customer with a ceiling. */
  Map<Site, List<RateCeilings.Ceiling>> planCeilings() {
    if (Arrays.stream(budgets).anyMatch(PortBudget::isScarce)) {
      demands.forEach(this::collectScarceMargins);
    }
    Arrays.stream(budgets).forEach(PortBudget::divideFreeBandwidth);
    Map<Site, List<RateCeilings.Ceiling>> changes = new LinkedHashMap<>();
    for (Demand demand : demands) {
      double minMbps = computeCeilingMbps(demand, MIN_BURST_SHARE);
      Double limitMbps = demand.sample.limitMbps();
      if (Double.isFinite(minMbps) || limitMbps != null) {
        double maxMbps = computeCeilingMbps(demand, 1);
        List<RateCeilings.Ceiling> ceilings =
            changes.computeIfAbsent(demand.headEnd, headEnd -> new ArrayList<>());
        if (limitMbps == null || limitMbps < minMbps || limitMbps > maxMbps) {
          Double mbps = Double.isFinite(minMbps) ? findMidpointMbps(minMbps, maxMbps) : null;
          ceilings.add(new RateCeilings.Ceiling(demand.sample.customer(), mbps));
        }
      }
    }
    return changes;
  }

  /** Returns the middle of a range, in whole Mbit/s if the range allows, which shortens reports. */
  private static double findMidpointMbps(double minMbps, double maxMbps) {
    double mbps = (minMbps + maxMbps) / 2;
    return maxMbps - minMbps > 1 ? Math.rint(mbps) : roundRate(mbps);
  }

  private void collectScarceMargins(Demand demand) {
    for (RouteShare route : demand.routes) {
      for (Port port : route.route()) {
        PortBudget budget = budgets[port.index()];
        if (budget.isScarce()) {
          budget.scarceMarginsMbps.add(route.share() * demand.marginMbps);
        }
      }
    }
  }

  private double computeCeilingMbps(Demand demand, double burstShare) {
    double riseMbps = Double.POSITIVE_INFINITY;
    for (RouteShare route : demand.routes) {
      for (Port port : route.route()) {
        PortBudget budget = budgets[port.index()];
        if (budget.burstMbps == 0 && !policesFullPorts) {
          continue;
        }
        double share = demand.routes.size() == 1 ? route.share() : sumShares(demand.routes, port);
        double marginMbps = Math.min(share * demand.marginMbps, budget.maxMarginMbps);
        riseMbps = Math.min(riseMbps, (marginMbps + burstShare * budget.burstMbps) / share);
      }
    }
    return roundRate(Math.max(demand.minCeilingMbps, demand.sample.mbps() + riseMbps));
  }

  private static double sumShares(List<RouteShare> routes, Port port) {
    return routes.stream()
        .filter(route -> route.route().contains(port))
        .mapToDouble(RouteShare::share)
        .sum();
  }

  /** The load of one port, and the division of its free bandwidth. */
  private static final class PortBudget {
    /** The margins, if the free bandwidth does not cover them all. */
    private final List<Double> scarceMarginsMbps = new ArrayList<>();

    private double limitMbps = Double.POSITIVE_INFINITY;
    private double loadMbps;
    private double marginSumMbps;
    private double marginSquareSum;
    private double maxMarginMbps = Double.POSITIVE_INFINITY;
    private double burstMbps;

    void addDemand(double mbps, double marginMbps) {
      loadMbps += mbps;
      marginSumMbps += marginMbps;
      marginSquareSum += marginMbps * marginMbps;
    }

    double getFreeMbps() {
      return Math.max(0, limitMbps - loadMbps);
    }

    boolean isScarce() {
      return getFreeMbps() < marginSumMbps;
    }

    void divideFreeBandwidth() {
      double freeMbps = getFreeMbps();
      burstMbps = Math.max(0, freeMbps - Math.sqrt(marginSquareSum));
      if (!scarceMarginsMbps.isEmpty()) {
        double[] sortedMbps =
            scarceMarginsMbps.stream().mapToDouble(Double::doubleValue).sorted().toArray();
        int index = 0;
        while (index < sortedMbps.length - 1
            && sortedMbps[index] * (sortedMbps.length - index) < freeMbps) {
          freeMbps -= sortedMbps[index++];
        }
        maxMarginMbps = freeMbps / (sortedMbps.length - index);
      }
    }
  }
}
