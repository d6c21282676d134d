package org.payrequire.scenario;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.payrequire.forecast.ForecastOptions;
import org.payrequire.routing.PathGrading;
import org.payrequire.topology.path.Igp;
import org.payrequire.topology.path.WeightSource;
import org.payrequire.units.Time;

/**
 * The scenario's {@code control} section. The simulation validates the names, because plug-ins can
 * add to them.
 *
 * @param policy the control plane's policy
 * @param grader the grader that agents use: a name, or the absolute path of a model file
 * @param judge the ground-truth grader that scores the run: a name, or the absolute path of a model
 *     file
 * @param pathGrading how agents grade a path from its links
 * @param usesLinkGrades whether monitors advertise link grades
 * @param forecast the predictor's forecasting method
 * @param delayModel the model file that the predictor applies to links' counters; null for none
 * @param forecastOptions the feature set of that method, and the rate that is provisioned
 * @param paths the name of the link cost function
 * @param agents the names of additional agents from plug-ins
 * @param noise the relative error of a measurement
 * @param messageLoss the probability that a control message is lost
 * @param detection the delay from a link's failure or repair until its routers detect it
 * @param convergence the delay from detection until the default routes have converged
 * @param monitorInterval the maximum delay from a change of load or quality until it is measured
 * @param igp the IGP of background traffic
 * @param weights the source of the link weights of equal-cost multipath
 */
public record ControlConfig(
    String policy,
    String grader,
    String judge,
    PathGrading pathGrading,
    boolean usesLinkGrades,
    String forecast,
    @Nullable Path delayModel,
    ForecastOptions forecastOptions,
    String paths,
    List<String> agents,
    double noise,
    double messageLoss,
    Time detection,
    Time convergence,
    Time monitorInterval,
    Igp igp,
    WeightSource weights) {}
