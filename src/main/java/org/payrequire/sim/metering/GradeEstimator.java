package org.payrequire.sim.metering;

import java.util.Arrays;
import java.util.List;
import org.payrequire.dataplane.forwarding.ForwardingTrace;
import org.payrequire.dataplane.forwarding.ForwardingTrace.Branches;
import org.payrequire.dataplane.forwarding.ForwardingTrace.WeightedPath;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.sim.recording.LinkRecorder;
import org.payrequire.units.Measures;

/** Applies the agents' grader to the monitors' latest measurements along a flow's paths. */
record GradeEstimator(LinkRecorder links, SlaEvaluator evaluator) {
  /**
   * Returns the lowest grade among the {@code paths} of a delivered {@code trace}. The search ends
   * at a path that attains the lower bound, which is usually the first.
   */
  int estimateGrade(ForwardingTrace trace, List<WeightedPath> paths, double deliveredMbps) {
    Branches branches = trace.branches();
    int minGrade =
        branches == null ? 1 : gradePath(computeBound(trace.ports(), branches), deliveredMbps);
    int grade = Integer.MAX_VALUE;
    for (int i = 0; i < paths.size() && grade > minGrade; i++) {
      Measures path = Measures.EMPTY;
      for (int port : paths.get(i).ports()) {
        path = evaluator.extendPath(path, links.getEstimate(port), deliveredMbps);
      }
      grade = Math.min(grade, gradePath(path, deliveredMbps));
    }
    return grade;
  }

  private int gradePath(Measures path, double deliveredMbps) {
    return evaluator.gradePath(path, deliveredMbps).value();
  }

  /** Returns the worst value of each measure over all paths, in one pass over the hops. */
  private Measures computeBound(int[] ports, Branches branches) {
    Measures[] bounds = new Measures[branches.nodeCount()];
    Arrays.fill(bounds, Measures.EMPTY);
    for (int hop = 0; hop < ports.length; hop++) {
      Measures path = bounds[branches.sources()[hop]].then(links.getEstimate(ports[hop]));
      Measures bound = bounds[branches.targets()[hop]];
      bounds[branches.targets()[hop]] =
          new Measures(
              Math.max(bound.delayMs(), path.delayMs()),
              Math.min(bound.bandwidthMbps(), path.bandwidthMbps()),
              Math.max(bound.loss(), path.loss()),
              Math.max(bound.jitterMs(), path.jitterMs()));
    }
    return bounds[Branches.EGRESS];
  }
}
