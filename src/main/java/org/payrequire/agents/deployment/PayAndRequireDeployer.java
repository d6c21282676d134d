package org.payrequire.agents.deployment;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.payrequire.agents.Briefing;
import org.payrequire.agents.LocalRouter;
import org.payrequire.agents.ServiceNames;
import org.payrequire.agents.monitor.MonitorAgent;
import org.payrequire.agents.prediction.PredictorAgent;
import org.payrequire.agents.signaling.ReconfigurationAgent;
import org.payrequire.agents.trading.CustomerAgent;
import org.payrequire.agents.trading.PricingRound;
import org.payrequire.agents.trading.TraderAgent;
import org.payrequire.control.AgentDeployer;
import org.payrequire.control.ControlContext;
import org.payrequire.control.ControlPlane;
import org.payrequire.control.EstimateRecorder.ForecastOutcome;
import org.payrequire.control.RouterInterface;
import org.payrequire.control.TrafficHistory;
import org.payrequire.delay.DelayForecaster;
import org.payrequire.market.MarketConfig;
import org.payrequire.market.Tariff;
import org.payrequire.platform.Post;
import org.payrequire.platform.Role;
import org.payrequire.traffic.Customer;

/** Deploys each kind of Pay&amp;Require agent. Those of one router share a {@link LocalRouter}. */
public final class PayAndRequireDeployer {
  private final ControlContext context;
  private final AgentDeployer deployer;
  private final Briefing config;
  private final Map<RouterInterface, LocalRouter> localRouters = new HashMap<>();

  public PayAndRequireDeployer(
      ControlPlane controlPlane, ControlContext context, AgentDeployer deployer) {
    this.context = context;
    this.deployer = deployer;
    config = Briefing.of(context, controlPlane.reroutesContracts());
  }

  public void deployMonitors() {
    DelayForecaster forecaster = context.delayForecaster();
    List<String> counterNames = forecaster == null ? List.of() : forecaster.getCounterNames();
    addAtEveryRouter(
        ServiceNames.MONITOR,
        (post, router) -> new MonitorAgent(post, router, config, counterNames));
  }

  void deployAllAgents(boolean hasPredictor) {
    deployMonitors();
    addAtEveryRouter(
        ServiceNames.RECONFIG, (post, router) -> new ReconfigurationAgent(post, router, config));
    deployCustomerAgents();
    deployTraders();
    if (hasPredictor) {
      deployPredictor();
    }
  }

  private void deployCustomerAgents() {
    List<List<String>> traderGroups = new ArrayList<>();
    for (MarketConfig.Trader trader : context.market().traders()) {
      Stream<String> branches = trader.branches().values().stream();
      traderGroups.add(Stream.concat(Stream.of(trader.name()), branches).toList());
    }
    context.customers().stream()
        .collect(Collectors.groupingBy(Customer::from, TreeMap::new, Collectors.toList()))
        .forEach(
            (index, customers) ->
                addAgent(
                    ServiceNames.CUSTOMER + "/" + context.atlas().site(index),
                    index,
                    (post, router) ->
                        new CustomerAgent(post, router, config, customers, traderGroups)));
  }

  private void deployTraders() {
    List<MarketConfig.Trader> traders = context.market().traders();
    traders.forEach(trader -> addTrader(trader.name(), trader.router(), trader));
    for (MarketConfig.Trader trader : traders) {
      trader.branches().forEach((router, name) -> addTrader(name, router, trader));
    }
  }

  private void deployPredictor() {
    TrafficHistory history = context.history().get();
    Consumer<ForecastOutcome> recorder = context.estimateRecorder()::recordForecast;
    addAgent(
        ServiceNames.PREDICTOR,
        context.market().getHomeRouter(),
        (post, router) ->
            new PredictorAgent(
                post,
                router,
                config,
                history,
                context.forecastMethod(),
                context.forecastOptions(),
                context.delayForecaster(),
                recorder,
                context.levelRecorder()));
  }

  private void addTrader(String name, int routerIndex, MarketConfig.Trader trader) {
    var round =
        new PricingRound(context.atlas(), context.pricing(), new Tariff(name, trader.prices()));
    addAgent(
        name,
        routerIndex,
        (post, router) -> new TraderAgent(post, router, config, round, context.ledger()));
  }

  private void addAtEveryRouter(String service, BiFunction<Post, LocalRouter, Role> factory) {
    context.atlas().sites().forEach(site -> addAgent(service + "/" + site, site.index(), factory));
  }

  private void addAgent(String name, int routerIndex, BiFunction<Post, LocalRouter, Role> factory) {
    deployer.addAgent(
        name, routerIndex, (post, router) -> factory.apply(post, getLocalRouter(router)));
  }

  /** Returns the state in which the monitor of {@code router} stores its estimates. */
  public LocalRouter getLocalRouter(RouterInterface router) {
    return localRouters.computeIfAbsent(
        router, key -> new LocalRouter(router, context.estimateRecorder()));
  }
}
