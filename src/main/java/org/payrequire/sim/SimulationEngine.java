package org.payrequire.sim;

import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.payrequire.control.ControlPlane;
import org.payrequire.dataplane.DataPlane;
import org.payrequire.dataplane.forwarding.DefaultRoutes;
import org.payrequire.dataplane.forwarding.NetworkState;
import org.payrequire.market.Ledger;
import org.payrequire.platform.AgentPlatform;
import org.payrequire.platform.EventLoop;
import org.payrequire.platform.EventScheduler;
import org.payrequire.platform.jade.ContentCodec;
import org.payrequire.quality.Grader;
import org.payrequire.records.Overview;
import org.payrequire.records.Summary;
import org.payrequire.records.row.CustomerRow;
import org.payrequire.records.row.LinkRow;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.Port;
import org.payrequire.routing.Site;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.scenario.ControlConfig;
import org.payrequire.scenario.RecordingLevel;
import org.payrequire.scenario.Scenario;
import org.payrequire.scenario.ScenarioEvent;
import org.payrequire.sim.metering.BillingMeter;
import org.payrequire.sim.metering.CustomerDemands;
import org.payrequire.sim.metering.CustomerFlows;
import org.payrequire.sim.metering.CustomerRowWriter;
import org.payrequire.sim.metering.CustomerSession;
import org.payrequire.sim.metering.CustomerSessions;
import org.payrequire.sim.metering.LevelForecastScorer;
import org.payrequire.sim.metering.RuleAuditor;
import org.payrequire.sim.metering.SlaMonitor;
import org.payrequire.sim.network.BackgroundFlows;
import org.payrequire.sim.network.IgpConfig;
import org.payrequire.sim.network.LinkSeriesPlayer;
import org.payrequire.sim.network.PortTelemetry;
import org.payrequire.sim.network.QueueingConfig;
import org.payrequire.sim.network.SolveBatcher;
import org.payrequire.sim.recording.LinkRecorder;
import org.payrequire.sim.recording.RunRecorder;
import org.payrequire.units.TimeInterval;

/**
 * Builds the components of a run and advances them through the scenario. At each instant the
 * network is first solved, measured and recorded; only then do that instant's events and rates take
 * effect.
 */
public final class SimulationEngine {
  private final Scenario scenario;
  private final EventScheduler scheduler;
  private final RunRecorder recorder;
  private final LongConsumer afterStep;
  private final DataPlane dataPlane;
  private final NetworkState network;
  private final ControlPlane controlPlane;
  private final Ledger ledger;
  private final Atlas atlas;
  private final AgentPlatform platform;
  private final SolveBatcher batcher;
  private final PortTelemetry telemetry;
  private final LinkSeriesPlayer linkSeries;
  private final CustomerRowWriter customerRows;
  private final LinkRecorder linkRecorder;
  private final CustomerSessions sessions;
  private final CustomerFlows customerFlows;
  private final SlaMonitor slaMonitor;
  private final BackgroundFlows backgroundFlows;
  private final RuleAuditor auditor;
  private final LevelForecastScorer levelScorer;
  private final List<SimulatedRouter> routers;
  private final ExpectationChecker expectations;
  private final ActionSchedule schedule = new ActionSchedule();

  private long nextStepNs;
  private long lastInstantNs = -1;

  /** The measurement timer is running while this is later than {@link #lastInstantNs}. */
  private long measurementNs = -1;

  private boolean linksChanged;
  private boolean routesChanged;
  private @Nullable BitSet detectedDownPorts;
  private long strayRuleCount;

  public SimulationEngine(
      Scenario scenario, ResolvedPlugins plugins, RunRecorder recorder, LongConsumer afterStep) {
    this.scenario = scenario;
    this.recorder = recorder;
    this.afterStep = afterStep;
    scheduler = new EventScheduler(scenario.duration().nanos());
    controlPlane = plugins.controlPlane();
    dataPlane = QueueingConfig.createDataPlane(scenario, controlPlane);
    network = dataPlane.getNetworkState();
    IgpConfig igp = new IgpConfig(scenario, controlPlane);
    igp.applyTo(dataPlane);
    atlas = new Atlas(network, scenario.packetBytes(), dataPlane.getQueueModel());
    platform =
        new AgentPlatform(
            scheduler,
            dataPlane.getForwardingTables()::computeMessageDelayNs,
            scenario.seed().named("agents"),
            scenario.control().messageLoss(),
            recorder.messageLog()::addMessage);
    long intervalNs = scenario.control().monitorInterval().nanos();
    int flowCount = dataPlane.getFlowCount();
    batcher =
        new SolveBatcher(
            scheduler, intervalNs, flowCount, this::startMeasurementTimer, this::solveAndGrade);
    telemetry = new PortTelemetry(scenario, atlas, dataPlane);
    linkSeries = new LinkSeriesPlayer(scenario, network, telemetry, batcher::markChanged);
    linkRecorder = new LinkRecorder(atlas, dataPlane, recorder);
    Grader grader = plugins.groundTruthGrader();
    var evaluator = new SlaEvaluator(atlas, plugins.grader(), scenario.control().pathGrading());
    customerRows = new CustomerRowWriter(dataPlane, linkRecorder, evaluator, grader, recorder);
    sessions = new CustomerSessions(scenario.customers());
    slaMonitor = new SlaMonitor(scenario, dataPlane, grader, batcher, recorder, customerRows);
    var demands = new CustomerDemands(sessions, dataPlane, batcher, slaMonitor.getHistogram());
    customerFlows =
        new CustomerFlows(
            sessions, demands, slaMonitor, dataPlane, batcher, controlPlane.hasAdmissionControl());
    backgroundFlows = new BackgroundFlows(scenario, dataPlane, batcher);
    auditor = new RuleAuditor(atlas, scheduler, network, recorder);
    routers =
        atlas.sites().stream()
            .map(site -> new SimulatedRouter(site, telemetry, customerFlows, auditor))
            .toList();
    ledger = new Ledger(new BillingMeter(sessions, scheduler, recorder));
    expectations = ExpectationChecker.of(scenario, schedule, sessions, customerRows);

    levelScorer = new LevelForecastScorer(scheduler, customerFlows, recorder);
    scheduleScenario();
    if (!controlPlane.convergesInstantly()) {
      dataPlane.getForwardingTables().installRoutes(network.getConvergedRoutes());
    }
    scheduleInstant(0);
    new ControlPlaneInstaller(scenario, platform, routers)
        .installControlPlane(plugins, atlas, evaluator, igp, ledger, linkRecorder, levelScorer);
  }

  /**
   * Starts the agents on {@code runtime}, and returns the event loop that advances the run's clock.
   */
  public EventLoop startAgents(AgentRuntime runtime) {
    return runtime.startAgents(platform, this::createCodec);
  }

  private ContentCodec createCodec() {
    return new ContentCodec().withNames(Site.class, atlas::site).withNames(Port.class, atlas::port);
  }

  private void scheduleScenario() {
    for (CustomerSession session : sessions.getAll()) {
      TimeInterval span = session.customer.span();
      schedule.addAction(span.start().nanos(), () -> customerFlows.startSession(session));
      schedule.addAction(span.end().nanos(), () -> customerFlows.endSession(session));
    }
    for (int i = 0; i < scenario.traffic().size(); i++) {
      int index = i;
      TimeInterval span = scenario.traffic().get(i).span();
      schedule.addAction(span.start().nanos(), () -> backgroundFlows.setActive(index, true));
      schedule.addAction(span.end().nanos(), () -> backgroundFlows.setActive(index, false));
    }
    for (ScenarioEvent event : scenario.events()) {
      schedule.addActionWithSolve(event.at().nanos(), () -> applyEvent(event));
    }
  }

  private void applyEvent(ScenarioEvent event) {
    event.applyTo(network);
    linksChanged |= !(event instanceof ScenarioEvent.SetAgentUp);
    if (event instanceof ScenarioEvent.SetLinks change) {
      change.links().forEach(telemetry::recordLinkChange);
    } else if (event instanceof ScenarioEvent.SetAgentUp change) {
      platform.setCrashed(change.agent(), !change.isUp());
    } else if (event instanceof ScenarioEvent.SetRouterUp change) {
      platform.setPowered(change.router(), change.isUp());
    }
  }

  private void scheduleInstant(long timeNs) {
    scheduler.schedule(timeNs, EventScheduler.Phase.ENGINE, this::processScheduledEvents);
  }

  /**
   * The first change that has not been measured starts the timer, and all changes until it expires
   * are measured together, so an unchanged network costs nothing.
   */
  private void startMeasurementTimer() {
    if (measurementNs <= lastInstantNs) {
      measurementNs = scheduler.getNowNs() + scenario.control().monitorInterval().nanos();
      scheduleInstant(measurementNs);
    }
  }

  private void processScheduledEvents() {
    long nowNs = scheduler.getNowNs();
    if (nowNs == lastInstantNs) {
      return;
    }
    lastInstantNs = nowNs;
    boolean isStep = nowNs == nextStepNs;
    boolean isMeasurement = nowNs == measurementNs;
    boolean solveNow = isStep || isMeasurement || schedule.requiresSolve(nowNs);
    if (solveNow) {
      batcher.flush();
    }
    if (isMeasurement) {
      takeMeasurements(nowNs);
    }
    if (isStep && nowNs > 0) {
      endStep(nowNs);
    } else if (isMeasurement) {
      writeChangedRows(nowNs);
    }
    runScheduledActions(nowNs);
    if (nowNs < scenario.duration().nanos()) {
      beginInterval(nowNs, isStep, solveNow);
      scheduleInstant(Math.min(schedule.findNextTimeNs(nowNs), nextStepNs));
    }
  }

  /** Runs one instant's actions, and those that they schedule for the same instant. */
  private void runScheduledActions(long nowNs) {
    while (schedule.runActions(nowNs)) {
      if (linksChanged) {
        linksChanged = false;
        routesChanged = true;
        scheduleDetectionAndConvergence(nowNs);
      }
    }
  }

  /** Events at time 0 set the initial state, which the routers know from the start. */
  private void scheduleDetectionAndConvergence(long nowNs) {
    ControlConfig control = scenario.control();
    long detectedNs = nowNs == 0 ? 0 : nowNs + control.detection().nanos();
    BitSet downPorts = network.findDownPorts();
    schedule.addActionWithSolve(detectedNs, () -> detectedDownPorts = downPorts);
    if (!controlPlane.convergesInstantly()) {
      DefaultRoutes routes = network.getConvergedRoutes();
      schedule.addActionWithSolve(
          nowNs == 0 ? 0 : detectedNs + control.convergence().nanos(),
          () -> {
            dataPlane.getForwardingTables().installRoutes(routes);
            routesChanged = true;
          });
    }
  }

  private void beginInterval(long nowNs, boolean isStep, boolean solveNow) {
    if (routesChanged) {
      routesChanged = false;
      backgroundFlows.rerouteFlows();
      sessions.forEachActive(customerFlows::routeSession);
      batcher.markChanged();
    }
    if (isStep) {
      nextStepNs = Math.min(scenario.duration().nanos(), nowNs + scenario.step().nanos());
      customerFlows.demands().updateRates();
      backgroundFlows.updateRates();
      linkSeries.applyRows(nowNs);
    }
    if (solveNow) {
      batcher.flush();
    }
    if (nowNs == 0) {
      // Background traffic that is active at time 0 counts as already measured.
      telemetry.sampleChangedPorts(0);
    }
    if (detectedDownPorts != null) {
      telemetry.detectLinkStates(detectedDownPorts);
      detectedDownPorts = null;
      signalRouters(new BitSet());
      writeChangedRows(nowNs);
    }
  }

  private void solveAndGrade() {
    dataPlane.advanceTo(scheduler.getNowNs());
    slaMonitor.updateGrades(sessions);
    linkRecorder.recordSolution(batcher.getLastChangeNs());
  }

  private void takeMeasurements(long nowNs) {
    BitSet routerIndices = new BitSet();
    telemetry.sampleChangedPorts(nowNs);
    customerFlows.demands().sampleDemands(routerIndices);
    signalRouters(routerIndices);
    if (telemetry.hasPendingSamples()) {
      startMeasurementTimer();
    }
    IntStream ports = telemetry.getMeasuredPorts().stream();
    recorder.fingerprint().add(ports.mapToDouble(linkRecorder::computeChecksum).sum());
  }

  /** Signals {@code routerIndices} and the owners of the ports that have just been measured. */
  private void signalRouters(BitSet routerIndices) {
    telemetry.getMeasuredPorts().stream()
        .map(network.getAdjacency()::getSource)
        .forEach(routerIndices::set);
    routerIndices.stream().forEach(platform::signalMeasurement);
  }

  private void endStep(long nowNs) {
    platform.signalStepEnd();
    boolean isLast = nowNs == scenario.duration().nanos();
    if (recorder.level() == RecordingLevel.STEPS
        || (recorder.level() == RecordingLevel.CHANGES
            && (isLast || nowNs == scenario.step().nanos()))) {
      writeRows(nowNs, true);
    } else if (measurementNs >= nowNs) {
      writeChangedRows(nowNs);
    }
    if (isLast) {
      strayRuleCount = routers.stream().mapToLong(SimulatedRouter::countStrayEntries).sum();
    }
    afterStep.accept(nowNs);
  }

  private void writeChangedRows(long nowNs) {
    if (recorder.level() == RecordingLevel.CHANGES) {
      writeRows(nowNs, false);
    }
  }

  private void writeRows(long nowNs, boolean isUnconditional) {
    sessions.forEachActive(session -> customerRows.recordState(session, nowNs, isUnconditional));
    customerRows.writeChanges(nowNs);
    linkRecorder.writeRows(nowNs, isUnconditional);
  }

  public List<CustomerRow> listCustomerRows() {
    return sessions.getAll().stream()
        .filter(sessions::isActive)
        .map(session -> customerRows.createRow(session, scheduler.getNowNs()))
        .toList();
  }

  public List<LinkRow> listLinkRows() {
    return linkRecorder.listRows(scheduler.getNowNs());
  }

  /** Settles all contracts and returns the result. The clock must be at the end of the run. */
  public RunResult finishRun() {
    platform.flushLog();
    ledger.settleAllAccounts(scenario.duration().nanos());
    double servedShare = sessions.computeServedShare();
    double welfare = sessions.computeWelfare();
    recorder.fingerprint().add(servedShare).add(welfare);
    String fingerprint = recorder.fingerprint().finish(recorder.messageLog());
    Summary summary =
        new Summary(
            atlas.sites().size(),
            scenario.topology().getLinks().size(),
            sessions.getAll().size(),
            sessions.countContracts(),
            servedShare,
            sessions.computeServedVolumeShare(),
            sessions.computeCarriedShare(),
            sessions.computeServedShare(1),
            sessions.computeServedShare(2),
            sessions.computeServedShare(3),
            sessions.computeServedShare(4),
            sessions.computeServedShare(5),
            sessions.computeMinServedShare(),
            sessions.computeFairness(),
            linkRecorder.getMaxUtilisation(),
            sessions.computeMeanRepairS(),
            sessions.computeSlaMetShare(),
            slaMonitor.getRerouteCount(),
            dataPlane.getLoopCount(),
            platform.getMessageCount(),
            recorder.messageLog().getSizeBytes(),
            ledger.getRevenue(),
            ledger.getRefunds(),
            welfare,
            slaMonitor.getSuspensionCount(),
            auditor.getOversoldCount(),
            strayRuleCount,
            levelScorer.computeTlpq(),
            fingerprint,
            Summary.FORMAT);
    var builder = new OverviewBuilder(scenario, scenario.topology(), atlas);
    Overview overview =
        builder.buildOverview(
            sessions, slaMonitor.getHistogram(), controlPlane.getIgp(), network.getWeights());
    return new RunResult(summary, overview, expectations.checkExpectations(summary));
  }
}
