package org.payrequire.agents.headend;

import static org.payrequire.routing.AdmissionMode.AVAILABLE_BANDWIDTH;
import static org.payrequire.routing.AdmissionMode.IDLE;
import static org.payrequire.routing.AdmissionMode.PREEMPT;
import static org.payrequire.routing.AdmissionMode.REROUTE_OTHERS;
import static org.payrequire.routing.AdmissionMode.WITH_GROWTH_MARGIN;
import static org.payrequire.routing.path.MarginPolicy.MARGIN;
import static org.payrequire.routing.path.MarginPolicy.MARGIN_LOW_HEADROOM;
import static org.payrequire.routing.path.MarginPolicy.NO_MARGIN;

import java.util.ArrayList;
import java.util.List;
import org.payrequire.agents.RerouteMode;
import org.payrequire.routing.AdmissionMode;
import org.payrequire.routing.path.MarginPolicy;
import org.payrequire.units.Grade;

/**
 * One step of a path setup's escalation. A head end tries a list of strategies, from the least
 * disruptive, until one succeeds.
 *
 * @param depth the maximum length of a chain of other reservations that may be rerouted
 * @param maxAttempts the maximum number of routes to signal
 * @param isPartial whether it reserves as much of the rate as the widest route has room for
 */
record SetupStrategy(
    Grade grade,
    AdmissionMode admissionMode,
    int depth,
    MarginPolicy marginPolicy,
    int maxAttempts,
    boolean isPartial) {
  private static final int MAX_ATTEMPTS = 6;
  private static final int MAX_FALLBACK_ATTEMPTS = 2;

  /** Creates a fallback strategy, which tries fewer routes. */
  SetupStrategy(Grade grade, AdmissionMode admissionMode, int depth, MarginPolicy marginPolicy) {
    this(grade, admissionMode, depth, marginPolicy, MAX_FALLBACK_ATTEMPTS, false);
  }

  static SetupStrategy ofPartialRate(Grade grade, MarginPolicy marginPolicy) {
    return new SetupStrategy(grade, AVAILABLE_BANDWIDTH, 0, marginPolicy, MAX_ATTEMPTS, true);
  }

  /** Returns the strategies for a requested reroute. The SLA is met, so all keep a margin. */
  static List<SetupStrategy> listForReroute(Grade grade, RerouteMode mode, int depth) {
    List<SetupStrategy> strategies = new ArrayList<>();
    strategies.add(
        new SetupStrategy(grade, WITH_GROWTH_MARGIN, 0, MARGIN_LOW_HEADROOM, MAX_ATTEMPTS, false));
    if (mode != RerouteMode.REOPTIMIZE) {
      strategies.add(
          new SetupStrategy(
              grade, AVAILABLE_BANDWIDTH, 0, MARGIN_LOW_HEADROOM, MAX_ATTEMPTS, false));
      if (depth > 0) {
        strategies.add(new SetupStrategy(grade, REROUTE_OTHERS, depth, MARGIN_LOW_HEADROOM));
      }
      strategies.add(new SetupStrategy(grade, AVAILABLE_BANDWIDTH, 0, MARGIN));
    }
    return strategies;
  }

  /** Returns {@link #listForReroute} and then a detour over idle links, for an admission. */
  static List<SetupStrategy> listForAdmissionReroute(Grade grade, int depth) {
    List<SetupStrategy> strategies = listForReroute(grade, RerouteMode.REROUTE, depth);
    strategies.add(new SetupStrategy(grade, IDLE, 0, MARGIN));
    return strategies;
  }

  /**
   * Returns the strategies for a tunnel without a path that meets its SLA.
   *
   * @param allowsNoMargin whether the last strategy drops the safety margin
   */
  static List<SetupStrategy> listForSetup(Grade grade, int depth, boolean allowsNoMargin) {
    List<SetupStrategy> strategies = listForReroute(grade, RerouteMode.REROUTE, depth);
    if (allowsNoMargin) {
      AdmissionMode mode = depth > 0 ? REROUTE_OTHERS : AVAILABLE_BANDWIDTH;
      strategies.add(new SetupStrategy(grade, mode, depth, NO_MARGIN));
    }
    return strategies;
  }

  /**
   * Returns the strategies for reserving a tunnel's path again.
   *
   * @param isPinned whether the tunnel can never leave its route, which it then keeps even if the
   *     route no longer meets the SLA
   */
  static List<SetupStrategy> listForResignaling(Grade grade, boolean isPinned) {
    List<SetupStrategy> strategies = listForSetup(grade, 0, true);
    if (isPinned) {
      strategies.add(new SetupStrategy(grade, AdmissionMode.REFRESH, 0, NO_MARGIN, 1, false));
    }
    return strategies;
  }

  /** Returns the strategies for moving part of a tunnel's traffic at a port's request. */
  static List<SetupStrategy> listForSplit(Grade grade, RerouteMode mode) {
    if (mode == RerouteMode.SPLIT_FOR_MARGIN) {
      return List.of(
          new SetupStrategy(
              grade, WITH_GROWTH_MARGIN, 0, MARGIN_LOW_HEADROOM, MAX_ATTEMPTS, false));
    }
    List<SetupStrategy> strategies = listForReroute(grade, RerouteMode.REROUTE, 0);
    strategies.add(ofPartialRate(grade, MARGIN));
    return strategies;
  }

  /**
   * Returns the strategies for more bandwidth at a sold grade: those of {@link #listForSetup}, then
   * preemption of lower grades if it is allowed, and then part of the rate.
   */
  static List<SetupStrategy> listForIncrease(Grade grade, int depth, boolean mayPreempt) {
    List<SetupStrategy> strategies = listForSetup(grade, depth, true);
    if (mayPreempt && grade != Grade.ONE) {
      strategies.add(new SetupStrategy(grade, PREEMPT, 0, NO_MARGIN));
    }
    strategies.add(ofPartialRate(grade, MARGIN));
    strategies.add(ofPartialRate(grade, NO_MARGIN));
    return strategies;
  }

  /**
   * Returns the strategies for restoring a sold SLA: those of {@link #listForIncrease}, and then
   * each lower grade.
   *
   * @param currentGrade the grade that the tunnel has now, which is not reserved again; 0 for none
   */
  static List<SetupStrategy> listForRepair(Grade grade, int depth, int currentGrade) {
    List<SetupStrategy> strategies = listForIncrease(grade, depth, true);
    for (int lowerGrade = grade.value() - 1; lowerGrade > currentGrade; lowerGrade--) {
      strategies.add(new SetupStrategy(Grade.of(lowerGrade), AVAILABLE_BANDWIDTH, 0, NO_MARGIN));
    }
    return strategies;
  }
}
