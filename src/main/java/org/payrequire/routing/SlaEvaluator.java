package org.payrequire.routing;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import org.payrequire.quality.Grader;
import org.payrequire.units.Grade;
import org.payrequire.units.Measures;

/**
 * Predicts whether a path meets an SLA, by applying a grader to the path's worst-case measures,
 * with or without a safety margin for the grader's errors.
 */
public final class SlaEvaluator {
  /** The result of {@link #findMinLevel} if no headroom level meets the grade. */
  public static final int NO_LEVEL = -1;

  private static final double DELAY_MARGIN = 1.05;
  private static final double LOSS_MARGIN = 1.2;
  private static final double BANDWIDTH_MARGIN = 0.96;
  private static final double MAX_DELAY_MS = 1e5;
  private static final double UNLIMITED_MBPS = 1e6;

  private final Atlas atlas;
  private final Grader grader;
  private final PathGrading pathGrading;
  private final Map<Grade, Double> maxDelayMsByGrade = new EnumMap<>(Grade.class);

  /** Creates an evaluator that grades a path's composed measures, as the judge does. */
  public SlaEvaluator(Atlas atlas, Grader grader) {
    this(atlas, grader, PathGrading.COMPOSED);
  }

  public SlaEvaluator(Atlas atlas, Grader grader, PathGrading pathGrading) {
    this.pathGrading = pathGrading;
    this.atlas = atlas;
    this.grader = grader;
  }

  /**
   * Returns the measures by which {@code path} followed by {@code link} is graded for a flow that
   * sends {@code guaranteedMbps}: their composition, or else those of the two with the lower grade.
   */
  public Measures extendPath(Measures path, Measures link, double guaranteedMbps) {
    if (pathGrading == PathGrading.COMPOSED) {
      return path.then(link);
    }
    int order = gradePath(path, guaranteedMbps).compareTo(gradePath(link, guaranteedMbps));
    if (order == 0) {
      order =
          gradeWithMargin(path, guaranteedMbps).compareTo(gradeWithMargin(link, guaranteedMbps));
    }
    return order < 0 ? path : link;
  }

  /** Returns the grade that a flow which sends {@code guaranteedMbps} gets on a path. */
  public Grade gradePath(Measures path, double guaranteedMbps) {
    return grader.grade(path.withBandwidth(path.bandwidthMbps() + guaranteedMbps));
  }

  private Grade gradeWithMargin(Measures path, double guaranteedMbps) {
    return grader.grade(
        new Measures(
            path.delayMs() * DELAY_MARGIN,
            (path.bandwidthMbps() + guaranteedMbps) * BANDWIDTH_MARGIN,
            Math.min(1, path.loss() * LOSS_MARGIN),
            path.jitterMs() * DELAY_MARGIN));
  }

  public boolean meetsGradeWithMargin(Measures path, double guaranteedMbps, Grade grade) {
    return gradeWithMargin(path, guaranteedMbps).isAtLeast(grade);
  }

  /** Returns whether a flow that sends {@code guaranteedMbps} gets {@code grade} on a path. */
  public boolean meetsGrade(Measures path, double guaranteedMbps, Grade grade) {
    return gradePath(path, guaranteedMbps).isAtLeast(grade);
  }

  /** Returns whether a reservation still meets its grade on links with these properties. */
  public boolean meetsGrade(
      Reservation reservation, Function<Port, LinkProperties> linkProperties) {
    List<Port> route = reservation.route();
    double mbps = reservation.getGuaranteedMbps();
    return route.stream().allMatch(port -> linkProperties.apply(port).up())
        && meetsGrade(
            computeWorstCaseMeasures(route, linkProperties, reservation.level(), mbps),
            mbps,
            reservation.grade());
  }

  /** Returns the lowest headroom level at which a route meets a grade, or {@link #NO_LEVEL}. */
  public int findMinLevel(
      List<Port> route,
      Function<Port, LinkProperties> linkProperties,
      double guaranteedMbps,
      Grade grade,
      boolean withoutMargin) {
    int failingLevel = -1;
    int passingLevel = HeadroomTable.LEVEL_COUNT;
    while (passingLevel - failingLevel > 1) {
      int level = (failingLevel + passingLevel) / 2;
      Measures path = computeWorstCaseMeasures(route, linkProperties, level, guaranteedMbps);
      if (withoutMargin
          ? meetsGrade(path, guaranteedMbps, grade)
          : meetsGradeWithMargin(path, guaranteedMbps, grade)) {
        passingLevel = level;
      } else {
        failingLevel = level;
      }
    }
    return passingLevel == HeadroomTable.LEVEL_COUNT ? NO_LEVEL : passingLevel;
  }

  /** Returns whether the static least-delay route is up and meets a flow's SLA at some level. */
  public boolean isMetByLeastDelayRoute(
      FlowSpec flowSpec,
      double mbps,
      Function<Port, LinkProperties> linkProperties,
      boolean withoutMargin) {
    List<Port> route = atlas.quickestRoute(flowSpec.from(), flowSpec.to());
    double guaranteedMbps = flowSpec.getGuaranteedMbps(mbps);
    return route.stream().allMatch(port -> linkProperties.apply(port).up())
        && findMinLevel(route, linkProperties, guaranteedMbps, flowSpec.grade(), withoutMargin)
            != NO_LEVEL;
  }

  private Measures computeWorstCaseMeasures(
      List<Port> route,
      Function<Port, LinkProperties> linkProperties,
      int level,
      double guaranteedMbps) {
    Measures path = Measures.EMPTY;
    for (Port port : route) {
      LinkProperties properties = linkProperties.apply(port);
      HeadroomTable headroom = atlas.headroom(port, properties.capacityMbps());
      Measures link = properties.combineWithQueue(headroom.getWorstCaseMeasures(level));
      path = extendPath(path, link, guaranteedMbps);
    }
    return path;
  }

  /** Returns the maximum delay at which an otherwise perfect path meets {@code grade}. */
  public double getMaxDelayMs(Grade grade) {
    return pathGrading == PathGrading.WEAKEST_LINK
        ? Double.POSITIVE_INFINITY
        : maxDelayMsByGrade.computeIfAbsent(grade, this::computeMaxDelayMs);
  }

  private double computeMaxDelayMs(Grade grade) {
    DoublePredicate isMet = ms -> meetsGrade(new Measures(ms, UNLIMITED_MBPS, 0, 0), 0, grade);
    return Bisection.search(0, MAX_DELAY_MS, isMet).failing();
  }

  /** Returns the maximum loss at which a path with {@code delayMs} meets {@code grade}. */
  public double computeMaxLoss(double delayMs, Grade grade) {
    return Bisection.search(
            0, 1, loss -> meetsGrade(new Measures(delayMs, UNLIMITED_MBPS, loss, 0), 0, grade))
        .failing();
  }
}
