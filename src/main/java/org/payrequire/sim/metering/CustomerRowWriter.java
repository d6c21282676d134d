package org.payrequire.sim.metering;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.payrequire.dataplane.DataPlane;
import org.payrequire.dataplane.forwarding.FlowDisposition;
import org.payrequire.dataplane.forwarding.ForwardingTrace;
import org.payrequire.quality.Grader;
import org.payrequire.records.row.ContractState;
import org.payrequire.records.row.CustomerRow;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.scenario.RecordingLevel;
import org.payrequire.sim.recording.LinkRecorder;
import org.payrequire.sim.recording.RunRecorder;
import org.payrequire.topology.Topology;
import org.payrequire.topology.path.ShortestPaths;
import org.payrequire.traffic.Customer;
import org.payrequire.units.Measures;

/** Writes the state of customer sessions as rows of {@code customers.csv} and {@code paths.csv}. */
public final class CustomerRowWriter {
  /**
   * A smaller change of the delivered rate, as a share of the demand, gets no row. It also bounds
   * the error of a volume share that is integrated from the rows.
   */
  private static final double DELIVERED_TOLERANCE = 5e-6;

  private final DataPlane dataPlane;
  private final GradeEstimator estimator;
  private final ToIntFunction<Measures> trueScore;
  private final RunRecorder recorder;
  private final PathRowWriter paths;
  private final List<CustomerRow> changes = new ArrayList<>();

  /** The first rows of sessions in the current batch. A change at the same time replaces one. */
  private final Map<Integer, CustomerRow> startRows = new LinkedHashMap<>();

  /** By session. */
  private final @Nullable CustomerRow[] latestRows;

  public CustomerRowWriter(
      DataPlane dataPlane,
      LinkRecorder links,
      SlaEvaluator evaluator,
      Grader groundTruthGrader,
      RunRecorder recorder) {
    trueScore = measures -> groundTruthGrader.grade(measures).value();
    this.dataPlane = dataPlane;
    this.recorder = recorder;
    estimator = new GradeEstimator(links, evaluator);
    Topology topology = dataPlane.getNetworkState().getInitialTopology();
    paths = new PathRowWriter(topology, dataPlane.getFlowCount(), recorder);
    latestRows = new CustomerRow[dataPlane.getFlowCount()];
  }

  /** Records the demand of a session that starts, and has not been routed yet. */
  void recordStart(CustomerSession session, long timeNs) {
    if (recorder.level() == RecordingLevel.CHANGES) {
      CustomerRow row = createRow(session, timeNs);
      latestRows[session.index] = row;
      startRows.put(session.index, row);
    }
  }

  /** Records a change of a session's contract, paths or grade within the current batch. */
  void recordChange(CustomerSession session, long timeNs) {
    if (recorder.level() != RecordingLevel.SUMMARY) {
      paths.recordTrace(session, dataPlane.getTrace(session.index), timeNs);
    }
    if (recorder.level() == RecordingLevel.CHANGES) {
      addRow(session, createRow(session, timeNs));
    }
  }

  /** Records a session's demand and delivered rate, if they differ from those of its latest row. */
  void recordRates(CustomerSession session) {
    CustomerRow latest =
        recorder.level() == RecordingLevel.CHANGES ? latestRows[session.index] : null;
    UsageMeter meter = session.meter;
    if (latest != null
        && (latest.demandMbps() != meter.demandMbps
            || Math.abs(latest.deliveredMbps() - meter.deliveredMbps)
                > DELIVERED_TOLERANCE * meter.demandMbps)) {
      addRow(session, createRow(session, Math.max(meter.meteredNs, meter.demandSinceNs)));
    }
  }

  private void addRow(CustomerSession session, CustomerRow row) {
    CustomerRow startRow = startRows.isEmpty() ? null : startRows.get(session.index);
    boolean replacesStart = startRow != null && startRow.timeNs() == row.timeNs();
    if (replacesStart) {
      startRows.remove(session.index);
    }
    if (replacesStart || !row.equals(latestRows[session.index])) {
      latestRows[session.index] = row;
      changes.add(row);
    }
  }

  /** Writes the recorded rows, and the paths before {@code nowNs}. No batch may be open. */
  public void writeChanges(long nowNs) {
    changes.addAll(0, startRows.values());
    changes.sort(Comparator.comparingLong(CustomerRow::timeNs));
    recorder.writeRows(tables -> changes.forEach(tables::writeCustomerRow));
    changes.clear();
    startRows.clear();
    paths.writeChangesBefore(nowNs);
  }

  /** Adds a session's row if {@code isUnconditional}, or if its estimated grade has changed. */
  public void recordState(CustomerSession session, long timeNs, boolean isUnconditional) {
    CustomerRow latest = latestRows[session.index];
    if (isUnconditional || latest == null || latest.estimatedGrade() != estimateGrade(session)) {
      addRow(session, createRow(session, timeNs));
    }
  }

  /** Returns a session's row on the solved network. */
  public CustomerRow createRow(CustomerSession session, long timeNs) {
    Customer customer = session.customer;
    ForwardingTrace trace = dataPlane.getTrace(session.index);
    boolean isDelivered = dataPlane.isDelivered(session.index);
    return new CustomerRow(
        timeNs,
        customer.name(),
        getContractState(session, trace != null),
        customer.grade().value(),
        session.getGrade(),
        estimateGrade(session),
        trace == null ? 0 : Math.min(session.meter.demandMbps, session.policy.limitMbps()),
        session.meter.deliveredMbps,
        isDelivered ? dataPlane.getFlowMeasures(session.index, trueScore) : null,
        trace == null ? describeReachability(session) : trace.disposition().toString(),
        paths.getPaths(session, trace).shares().get(0).getKey(),
        session.meter.demandMbps);
  }

  private String describeReachability(CustomerSession session) {
    ShortestPaths routes = dataPlane.getNetworkState().getConvergedRoutes().leastDelay();
    long distance = routes.getDistance(session.customer.from(), session.customer.to());
    return distance == ShortestPaths.UNREACHABLE && !session.hasEnded
        ? FlowDisposition.NO_ROUTE.toString()
        : "";
  }

  private static ContractState getContractState(CustomerSession session, boolean isSending) {
    if (session.hasEnded) {
      return ContractState.ENDED;
    }
    if (isSending) {
      return session.isLimited() ? ContractState.LIMITED : ContractState.SOLD;
    }
    return session.isSold() ? ContractState.SUSPENDED : ContractState.REFUSED;
  }

  private int estimateGrade(CustomerSession session) {
    ForwardingTrace trace = dataPlane.getTrace(session.index);
    return trace == null || !trace.isDelivered()
        ? session.getGrade()
        : estimator.estimateGrade(
            trace, paths.getPaths(session, trace).portPaths(), session.meter.deliveredMbps);
  }
}
