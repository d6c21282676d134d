package org.payrequire.routing.admission;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.Bisection;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.routing.TunnelId;
import org.payrequire.units.Grade;
import org.payrequire.units.Measures;

/**
 * Decides, from the measured load of an overloaded port, which SLAs are violated and which
 * contracts to preempt. A contract is preempted only if that restores another contract's SLA, or
 * its own grade at a lower rate.
 */
public final class PreemptionPolicy {
  private static final Measures LINK_DOWN = new Measures(0, 0, 1, 0);

  private final Atlas atlas;
  private final Function<Port, LinkState> states;
  private final SlaEvaluator slaEvaluator;
  private final PortAdmissionControl admission;
  private final List<ReservedLoad> loads;
  private final double loadMbps;

  /** By tunnel, the measures of the other hops of its route if it were their only contract. */
  private final Map<TunnelId, Measures> otherHopMeasures = new HashMap<>();

  /** Takes the current load of {@code admission}, and the {@code states} of the other ports. */
  public PreemptionPolicy(
      Atlas atlas,
      SlaEvaluator slaEvaluator,
      PortAdmissionControl admission,
      Function<Port, LinkState> states) {
    this.atlas = atlas;
    this.states = states;
    this.slaEvaluator = slaEvaluator;
    this.admission = admission;
    loads = admission.getCommittedLoads();
    loadMbps = admission.computeMeasuredMbps(loads);
    for (ReservedLoad load : loads) {
      otherHopMeasures.put(
          load.reservation().getTunnelId(), measureOtherHops(load, load.measuredMbps()));
    }
  }

  private Measures measureOtherHops(ReservedLoad load, double rateMbps) {
    Measures path = Measures.EMPTY;
    for (Port port : load.reservation().route()) {
      if (!port.equals(admission.getPort())) {
        LinkState state = states.apply(port);
        LinkProperties properties = state.wire();
        double mbps = state.backgroundMbps() + rateMbps;
        Measures queue = atlas.headroom(port, properties.capacityMbps()).estimateMeasures(mbps);
        Measures link = properties.up() ? properties.combineWithQueue(queue) : LINK_DOWN;
        path = slaEvaluator.extendPath(path, link, rateMbps);
      }
    }
    return path;
  }

  /** Returns the contracts that were reserved at their full grade and do not get it. */
  public List<ReservedLoad> findViolated() {
    Measures port = admission.computeMeasures(loadMbps);
    return loads.stream()
        .filter(load -> !load.reservation().isDegraded() && !meetsSla(load, port, false))
        .toList();
  }

  /** Returns the reservations to limit or stop. Each keeps as much as fits on the port. */
  public List<Preemption> selectPreemptions() {
    double excessMbps = admission.getOverloadMbps();
    List<ReservedLoad> victims = selectVictims();
    if (!victims.isEmpty()) {
      return Preemption.distributeExcess(victims, excessMbps + admission.computeWithheldMbps());
    }
    // No SLA can be restored, but a violated contract may get its grade for part of its rate.
    List<Preemption> limits =
        Preemption.distributeExcess(
            selectForExcess(
                findViolated(), excessMbps, load -> load.reservation().getHoldingPriority()),
            excessMbps);
    Measures port = admission.computeMeasures(loadMbps - excessMbps);
    return limits.stream()
            .anyMatch(limit -> limit.keptMbps() > 0 && meetsGradeWhenLimited(limit, port))
        ? limits
        : List.of();
  }

  /** Another port may limit it further, so the other hops are judged at the least useful rate. */
  private boolean meetsGradeWhenLimited(Preemption limit, Measures port) {
    ReservedLoad load = limit.victim();
    Measures otherHops = measureOtherHops(load, Preemption.MIN_USEFUL_SHARE * load.measuredMbps());
    Measures path = slaEvaluator.extendPath(otherHops, port, limit.keptMbps());
    return slaEvaluator.meetsGrade(path, limit.keptMbps(), load.reservation().grade());
  }

  /**
   * Returns the contracts to preempt: first those whose SLA cannot be restored, then the lowest
   * grades, and as few as possible. Without any one of them, fewer SLAs would be restored.
   */
  List<ReservedLoad> selectVictims() {
    List<ReservedLoad> violated = findViolated();
    List<ReservedLoad> restorable = violated.stream().filter(this::meetsSlaAlone).toList();
    if (restorable.isEmpty()) {
      return List.of();
    }
    Set<ReservedLoad> unrestorable = new HashSet<>(violated);
    restorable.forEach(unrestorable::remove);
    ToIntFunction<ReservedLoad> priorities =
        load -> unrestorable.contains(load) ? 0 : load.reservation().getHoldingPriority();
    var order =
        Comparator.comparingInt(priorities).thenComparingDouble(load -> -load.measuredMbps());
    ReservedLoad beneficiary = Collections.max(restorable, order);
    int maxPriority = priorities.applyAsInt(beneficiary);
    List<ReservedLoad> eligible =
        loads.stream()
            .filter(load -> !load.equals(beneficiary) && priorities.applyAsInt(load) <= maxPriority)
            .toList();
    double minLoadMbps = loadMbps - sumMbps(eligible);
    List<ReservedLoad> reachable = findMeetingSla(restorable, minLoadMbps, false);
    DoublePredicate restoresAll =
        mbps -> findMeetingSla(reachable, mbps, true).size() == reachable.size();
    double targetMbps = Bisection.search(minLoadMbps, loadMbps, restoresAll).passing();
    List<ReservedLoad> victims = selectForExcess(eligible, loadMbps - targetMbps, priorities);
    return removeUnneeded(victims.isEmpty() ? eligible : victims, reachable, priorities);
  }

  /**
   * Selects victims that free {@code excessMbps}. Where one contract of the lowest priority is
   * enough, it takes one that is limited already, since that violates no further SLA. Otherwise it
   * takes the largest variable-rate one, whose rate limit then also stops its surges.
   */
  private static List<ReservedLoad> selectForExcess(
      List<ReservedLoad> eligible, double excessMbps, ToIntFunction<ReservedLoad> priorities) {
    int lowestPriority = eligible.stream().mapToInt(priorities).min().orElse(0);
    return eligible.stream()
        .filter(load -> priorities.applyAsInt(load) == lowestPriority)
        .filter(
            load ->
                load.reservation().flowSpec().variableRate() || load.reservation().isRateLimited())
        .filter(load -> load.measuredMbps() >= excessMbps)
        .max(
            Comparator.comparing((ReservedLoad load) -> load.reservation().isRateLimited())
                .thenComparingDouble(load -> load.peakMbps() + load.surgeMbps()))
        .map(List::of)
        .orElseGet(
            () ->
                VictimSelector.selectForPreemption(
                    eligible, excessMbps, ReservedLoad::measuredMbps, priorities));
  }

  /** Removes each victim, highest priority first, whose preemption restores no further SLA. */
  private List<ReservedLoad> removeUnneeded(
      List<ReservedLoad> victims,
      List<ReservedLoad> violated,
      ToIntFunction<ReservedLoad> priorities) {
    Set<ReservedLoad> neededVictims = new LinkedHashSet<>(victims);
    double remainingMbps = loadMbps - sumMbps(victims);
    List<ReservedLoad> retainedLoads =
        violated.stream().filter(load -> !neededVictims.contains(load)).toList();
    List<ReservedLoad> restoredLoads = findMeetingSla(retainedLoads, remainingMbps, false);
    List<ReservedLoad> safeLoads = findMeetingSla(restoredLoads, remainingMbps, true);
    for (ReservedLoad victim :
        victims.stream().sorted(Comparator.comparingInt(priorities).reversed()).toList()) {
      Measures port = admission.computeMeasures(remainingMbps + victim.measuredMbps());
      if (safeLoads.stream().allMatch(load -> meetsSla(load, port, true))
          && restoredLoads.stream().allMatch(load -> meetsSla(load, port, false))) {
        neededVictims.remove(victim);
        remainingMbps += victim.measuredMbps();
      }
    }
    return List.copyOf(neededVictims);
  }

  private boolean meetsSlaAlone(ReservedLoad load) {
    double mbps = admission.computeMeasuredMbps(List.of(load));
    return meetsSla(load, admission.computeMeasures(mbps), false);
  }

  private List<ReservedLoad> findMeetingSla(
      List<ReservedLoad> candidates, double mbps, boolean withMargin) {
    Measures port = admission.computeMeasures(mbps);
    return candidates.stream().filter(load -> meetsSla(load, port, withMargin)).toList();
  }

  private boolean meetsSla(ReservedLoad load, Measures port, boolean withMargin) {
    Measures otherHops =
        Objects.requireNonNull(otherHopMeasures.get(load.reservation().getTunnelId()));
    Measures path = slaEvaluator.extendPath(otherHops, port, load.measuredMbps());
    double deliveredMbps = load.measuredMbps() * (1 - path.loss());
    Grade grade = load.reservation().grade();
    return withMargin
        ? slaEvaluator.meetsGradeWithMargin(path, deliveredMbps, grade)
        : slaEvaluator.meetsGrade(path, deliveredMbps, grade);
  }

  private static double sumMbps(List<ReservedLoad> loads) {
    return loads.stream().mapToDouble(ReservedLoad::measuredMbps).sum();
  }
}
