package org.payrequire.agents;

import org.payrequire.control.ControlContext;
import org.payrequire.quality.Grader;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.PathChoice;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.units.Time;

/**
 * The agent configuration: the immutable settings that all agents of a run share.
 *
 * @param atlas the topology as it was at the start of the run
 * @param grader the model with which agents predict a grade from measures
 * @param linkGrader computes the link grades that monitors advertise
 * @param slaEvaluator predicts whether a path meets an SLA, with a safety margin
 * @param paths the link cost function of path computation
 * @param stepNs the interval between calls of {@link Role#stepEnded}
 * @param slotNs the sampling interval of the predictor's time series
 * @param monitorIntervalNs the time from a change of load until it is measured
 * @param noise the relative standard error of a measurement
 * @param adapts whether contracts may be rerouted after the sale
 * @param tradersQueryLinkState whether prices depend on link states, which traders then query
 */
public record Briefing(
    Atlas atlas,
    Grader grader,
    Grader linkGrader,
    SlaEvaluator slaEvaluator,
    PathChoice paths,
    long stepNs,
    long slotNs,
    long monitorIntervalNs,
    double noise,
    boolean adapts,
    boolean tradersQueryLinkState) {

  /**
   * Returns how long after the start of a slot the monitors report. If a measurement can coincide
   * with that start, they wait a second for the reroutes that it causes.
   */
  public long getReportOffsetNs() {
    return monitorIntervalNs >= slotNs ? Time.SECOND : 0;
  }

  /** Returns the agents' part of a control plane's context. */
  public static Briefing of(ControlContext context, boolean adapts) {
    return new Briefing(
        context.atlas(),
        context.grader(),
        context.linkGrader(),
        context.slaEvaluator(),
        context.pathChoice(),
        context.stepNs(),
        context.slotNs(),
        context.monitorIntervalNs(),
        context.noise(),
        adapts,
        context.pricing().needsSurvey());
  }
}
