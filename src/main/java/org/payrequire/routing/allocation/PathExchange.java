package org.payrequire.routing.allocation;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.Port;
import org.payrequire.routing.SlaEvaluator;

/**
 * Raises the carried volume in overload. A path over several full ports gives its bandwidth to
 * limited flows, each of which may need only one of those ports. An exchange is kept if it raises
 * the sum of two shares: of the demand that is carried, and of the flows that are not limited. A
 * split flow likewise gives up the safety margin of a path whose headroom exceeds its rate.
 */
final class PathExchange {
  /** A port is full if less than this share of its capacity is residual. */
  private static final double FULL_RESIDUAL_SHARE = 0.01;

  /** An exchange must gain this share of the rate that it releases, which limits churn. */
  private static final double MIN_GAIN_SHARE = 0.05;

  private static final int MAX_BENEFICIARY_COUNT = 64;

  private final FlowPlacer placer;
  private final PortLoads loads;
  private final Collection<AllocatedFlow> flows;
  private final double meanDemandMbps;
  private List<AllocatedFlow> limitedFlows = List.of();

  PathExchange(FlowPlacer placer, Collection<AllocatedFlow> flows) {
    this.placer = placer;
    this.flows = flows;
    loads = placer.loads();
    meanDemandMbps = flows.stream().mapToDouble(flow -> flow.demandMbps).average().orElse(0);
  }

  /** Tries each path once, and returns whether any exchange was kept. */
  boolean exchangePaths(Atlas atlas, BooleanSupplier hasBudget) {
    limitedFlows =
        flows.stream()
            .filter(flow -> flow.isLimited() && !flow.isPinned && !flow.isAllOrNothing())
            .sorted(
                Comparator.comparingDouble(
                    flow -> atlas.getLeastCost(flow.spec.from().index(), flow.spec.to().index())))
            .toList();
    boolean hasImproved = false;
    for (AllocatedFlow flow : flows) {
      if (limitedFlows.isEmpty() || !hasBudget.getAsBoolean()) {
        break;
      }
      if (!flow.isPinned && (flow.spec.variableRate() || flow.isLimited())) {
        for (AllocatedPath path : flow.paths) {
          hasImproved |= mayGain(flow, path) && tryExchange(flow, path);
        }
      }
      if (!flow.isPinned && flow.paths.size() > 1) {
        for (AllocatedPath path : flow.paths) {
          hasImproved |= withholdsMoreThanItCarries(path) && tryDropMargin(flow, path);
        }
      }
    }
    return hasImproved;
  }

  private boolean mayGain(AllocatedFlow flow, AllocatedPath path) {
    long fullPortCount = path.route().stream().filter(this::isFull).count();
    return fullPortCount > 1
        && (flow.isLimited()
            || (fullPortCount - 1) * path.mbps() > MIN_GAIN_SHARE * meanDemandMbps);
  }

  private boolean isFull(Port port) {
    return loads.getAvailableMbps(port, 0)
        < FULL_RESIDUAL_SHARE * loads.getLoad(port).properties.capacityMbps();
  }

  private boolean withholdsMoreThanItCarries(AllocatedPath path) {
    return path.route().stream()
        .anyMatch(port -> loads.getLoad(port).computeWithheldMbps(path.level()) > path.mbps());
  }

  /**
   * Drops the safety margin of a path, if limited flows can use the headroom that this releases.
   */
  private boolean tryDropMargin(AllocatedFlow flow, AllocatedPath path) {
    int level = placer.search().findLevel(flow, path.route(), true);
    if (level == SlaEvaluator.NO_LEVEL || level >= path.level() || !flow.paths.contains(path)) {
      return false;
    }
    int savepoint = loads.createSavepoint();
    var relaxedPath = new AllocatedPath(path.route(), level, path.mbps());
    loads.setPaths(
        flow, flow.paths.stream().map(other -> other.equals(path) ? relaxedPath : other).toList());
    if (raiseRates(listBeneficiaries(path)) > MIN_GAIN_SHARE * flow.demandMbps) {
      return true;
    }
    loads.rollBack(savepoint);
    return false;
  }

  /** Gives {@code beneficiaries} residual bandwidth, and returns the rise of their scores. */
  private double raiseRates(List<AllocatedFlow> beneficiaries) {
    double gainMbps = 0;
    for (AllocatedFlow flow : beneficiaries) {
      gainMbps -= computeScoreMbps(flow);
      placer.placePartly(flow, flow.demandMbps, loads);
      gainMbps += computeScoreMbps(flow);
    }
    return gainMbps;
  }

  private boolean tryExchange(AllocatedFlow flow, AllocatedPath path) {
    int savepoint = loads.createSavepoint();
    double gainMbps = -computeScoreMbps(flow);
    List<AllocatedFlow> beneficiaries = listBeneficiaries(path);
    loads.setPaths(
        flow, flow.paths.stream().filter(other -> !other.route().equals(path.route())).toList());
    gainMbps +=
        raiseRates(
            beneficiaries.stream()
                .filter(other -> !other.equals(flow) && other.priority >= flow.priority)
                .toList());
    placer.placePartly(flow, flow.demandMbps, loads);
    if (gainMbps + computeScoreMbps(flow) > MIN_GAIN_SHARE * path.mbps()) {
      return true;
    }
    loads.rollBack(savepoint);
    return false;
  }

  /** Returns all limited flows, or if they are many, some that share a port with {@code path}. */
  private List<AllocatedFlow> listBeneficiaries(AllocatedPath path) {
    if (limitedFlows.size() <= MAX_BENEFICIARY_COUNT) {
      return limitedFlows;
    }
    placer.search().stepCount += limitedFlows.size();
    List<Set<AllocatedFlow>> sharers =
        path.route().stream().filter(this::isFull).map(port -> loads.getLoad(port).flows).toList();
    return limitedFlows.stream()
        .filter(flow -> sharers.stream().anyMatch(portFlows -> portFlows.contains(flow)))
        .limit(MAX_BENEFICIARY_COUNT)
        .toList();
  }

  private double computeScoreMbps(AllocatedFlow flow) {
    return flow.allocatedMbps + (flow.isLimited() ? 0 : meanDemandMbps);
  }
}
