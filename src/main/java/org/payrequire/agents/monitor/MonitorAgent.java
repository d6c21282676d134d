package org.payrequire.agents.monitor;

import static org.payrequire.routing.MeasurementRounding.roundMeasures;
import static org.payrequire.routing.MeasurementRounding.roundRate;

import java.util.List;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Briefing;
import org.payrequire.agents.LocalRouter;
import org.payrequire.agents.Message;
import org.payrequire.agents.linkstate.LinkGrader;
import org.payrequire.agents.linkstate.LinkStateNotifier;
import org.payrequire.control.RouterInterface;
import org.payrequire.platform.Mail;
import org.payrequire.platform.Post;
import org.payrequire.platform.Role;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.Port;
import org.payrequire.units.Grade;

/**
 * Measures and grades its router's outgoing links when they change. It reports changes of their
 * properties and grades to head ends, congestion to its own router, and counters to the predictor.
 */
public final class MonitorAgent extends AgentComponent implements Role {
  private final LinkStateNotifier notifier = new LinkStateNotifier(this);
  private final LinkGrader linkGrader = new LinkGrader(this);
  private final TelemetryReporter telemetry = new TelemetryReporter(this);
  private final RadioReporter radioReporter;
  private final List<PortMonitor> monitors;

  /** Creates a monitor that reports the radio counters in {@code counterNames} to the predictor. */
  public MonitorAgent(
      Post context, LocalRouter router, Briefing config, List<String> counterNames) {
    super(context, router, config);
    radioReporter = new RadioReporter(this, counterNames);
    monitors = topology.leaving(routerId).stream().map(PortMonitor::new).toList();
  }

  @Override
  public void start() {
    monitors.forEach(PortMonitor::measurePort);
    telemetry.scheduleReport();
  }

  @Override
  public void routerMeasured() {
    for (PortMonitor monitor : monitors) {
      if (southbound.isMeasured(monitor.port)) {
        monitor.measurePort();
      }
    }
    telemetry.scheduleReport();
  }

  @Override
  public void receive(Mail message) {
    if (message.content() instanceof Message.Receipt receipt) {
      reliableSender.handleAck(receipt);
    }
  }

  private final class PortMonitor {
    private final Port port;
    private final LocalRouter.PortState state;
    private final LinkStateEstimator estimator;
    private Grade lastGrade = Grade.ONE;
    private double gradedBackgroundMbps = Double.NaN;
    private int sampleCount;

    PortMonitor(Port port) {
      this.port = port;
      state = router.getPortState(port);
      // A crash loses what was advertised. No link has zero capacity, so after a restart the first
      // sample is advertised.
      var initial = context.nowNs() > 0 ? new LinkProperties(true, 0, 0, 0) : port.wire();
      estimator = new LinkStateEstimator(initial, config.grader(), config.noise());
    }

    void measurePort() {
      RouterInterface.PortSample sample = southbound.samplePort(port);
      radioReporter.sendReport(port, sample.properties());
      boolean hasChanged = estimator.addSample(sample.properties());
      Grade grade = estimator.updateGrade(sample.measures());
      state.storeEstimate(estimator.getEstimate(), sample.measures(), grade);
      double backgroundMbps = southbound.getCounters(port).backgroundMbps();
      if (hasChanged || backgroundMbps != gradedBackgroundMbps) {
        gradedBackgroundMbps = backgroundMbps;
        updateLinkGrade(hasChanged);
      }
      if (config.adapts()) {
        raiseAlarm(sample, grade);
      }
      lastGrade = grade;
    }

    private void updateLinkGrade(boolean hasNewProperties) {
      Message.LinkChange change = linkGrader.gradeLink(port, estimator.getEstimate());
      state.linkGrade = change.grade();
      if (config.adapts() && (hasNewProperties || change.grade() != change.previousGrade())) {
        notifier.notifyHeadEnds(change);
      }
    }

    private void raiseAlarm(RouterInterface.PortSample sample, Grade grade) {
      int sampleNumber = ++sampleCount; // A later sample supersedes this alarm.
      double alarmMbps = state.alarmThresholdMbps;
      boolean hasContracts = Double.isFinite(alarmMbps);
      boolean isAtRisk = grade.compareTo(lastGrade) < 0 || sample.offeredMbps() > alarmMbps;
      if (sample.properties().up() && hasContracts && isAtRisk) {
        var alarm =
            new Message.Alarm(
                port, roundRate(sample.offeredMbps()), roundMeasures(sample.measures()), grade);
        reliableSender.sendMessage(
            findReconfigAgent(routerId), alarm, () -> sampleCount == sampleNumber);
      }
    }
  }
}
