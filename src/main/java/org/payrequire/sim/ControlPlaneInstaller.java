package org.payrequire.sim;

import java.util.List;
import java.util.function.BiFunction;
import org.payrequire.agents.AgentProvider;
import org.payrequire.agents.Briefing;
import org.payrequire.control.AgentDeployer;
import org.payrequire.control.ControlContext;
import org.payrequire.control.EstimateRecorder;
import org.payrequire.control.RouterInterface;
import org.payrequire.delay.DelayForecaster;
import org.payrequire.delay.DelayModel;
import org.payrequire.market.Ledger;
import org.payrequire.platform.AgentPlatform;
import org.payrequire.platform.Post;
import org.payrequire.platform.Role;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.scenario.Scenario;
import org.payrequire.sim.metering.LevelForecastScorer;
import org.payrequire.sim.network.IgpConfig;
import org.payrequire.units.Grade;
import org.payrequire.units.Time;

/** Gives a run's control plane its context, and hosts its agents and those of plug-ins. */
record ControlPlaneInstaller(
    Scenario scenario, AgentPlatform platform, List<SimulatedRouter> routers)
    implements AgentDeployer {
  private static final long MIN_SLOT_NS = 5 * Time.MINUTE;

  void installControlPlane(
      ResolvedPlugins plugins,
      Atlas atlas,
      SlaEvaluator slaEvaluator,
      IgpConfig igp,
      Ledger ledger,
      EstimateRecorder estimates,
      LevelForecastScorer levelScorer) {
    DelayModel delayModel = scenario.linkSeries().delayModel();
    long slotNs = computeSlotNs();
    ControlContext context =
        new ControlContext(
            atlas,
            scenario.customers(),
            scenario.market(),
            plugins.grader(),
            scenario.control().usesLinkGrades() ? plugins.grader() : measures -> Grade.FIVE,
            slaEvaluator,
            plugins.pathChoice(),
            plugins.pricing(),
            plugins.forecast(),
            delayModel == null ? null : new DelayForecaster(delayModel),
            scenario.control().forecastOptions(),
            ledger,
            () -> TrafficHistoryBuilder.buildHistory(scenario, atlas, igp),
            estimates,
            forecast -> levelScorer.recordForecast(forecast, slotNs),
            scenario.step().nanos(),
            slotNs,
            scenario.control().monitorInterval().nanos(),
            scenario.control().noise());
    plugins.controlPlane().deployAgents(context, this);
    Briefing briefing = Briefing.of(context, plugins.controlPlane().reroutesContracts());
    int homeRouter = scenario.market().getHomeRouter();
    for (AgentProvider provider : plugins.agents()) {
      platform.addAgent(provider.name(), homeRouter, post -> provider.create(post, briefing));
    }
  }

  @Override
  public void addAgent(String name, int router, BiFunction<Post, RouterInterface, Role> factory) {
    platform.addAgent(name, router, post -> factory.apply(post, routers.get(router)));
  }

  /**
   * Returns the length of a forecast slot: at least five minutes and one monitor interval, and a
   * whole number of steps if any rate varies.
   */
  private long computeSlotNs() {
    long minNs = Math.max(MIN_SLOT_NS, scenario.control().monitorInterval().nanos());
    boolean isConstant =
        scenario.cellUsers().isEmpty()
            && scenario.listFlows().stream().allMatch(flow -> flow.load().isConstant());
    long stepNs = scenario.step().nanos();
    return isConstant ? minNs : stepNs * ((minNs + stepNs - 1) / stepNs);
  }
}
