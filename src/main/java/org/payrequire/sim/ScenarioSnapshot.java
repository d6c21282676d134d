package org.payrequire.sim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.payrequire.dataplane.DataPlane;
import org.payrequire.dataplane.forwarding.NetworkState;
import org.payrequire.quality.Grader;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.FlowSpec;
import org.payrequire.routing.Port;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.routing.allocation.AllocatedFlow;
import org.payrequire.routing.allocation.AllocatedPath;
import org.payrequire.routing.bound.RoutingProblem;
import org.payrequire.scenario.Scenario;
import org.payrequire.sim.network.IgpConfig;
import org.payrequire.sim.network.QueueingConfig;
import org.payrequire.topology.Link;
import org.payrequire.topology.Topology;
import org.payrequire.traffic.BackgroundFlow;
import org.payrequire.traffic.Customer;
import org.payrequire.units.Grade;

/** A scenario's network at one time, with its events and background traffic but no agents. */
final class ScenarioSnapshot {
  private final Scenario scenario;
  private final long timeNs;
  private final Grader groundTruthGrader;
  private final DataPlane dataPlane;
  private final NetworkState network;
  private final double[] backgroundMbps;

  ScenarioSnapshot(Scenario scenario, long timeNs) {
    this.scenario = scenario;
    this.timeNs = timeNs;
    ResolvedPlugins plugins = ResolvedPlugins.of(scenario);
    groundTruthGrader = plugins.groundTruthGrader();
    dataPlane = QueueingConfig.createDataPlane(scenario, plugins.controlPlane());
    network = dataPlane.getNetworkState();
    new IgpConfig(scenario, plugins.controlPlane()).applyTo(dataPlane);
    scenario.events().stream()
        .filter(event -> event.at().nanos() <= timeNs)
        .forEach(event -> event.applyTo(network));
    var cellUsers = scenario.cellUsers();
    cellUsers.forEach((port, users) -> network.setCellUsers(port, users.getRateMbps(timeNs)));
    scenario.linkSeries().applyDelays(network, scenario.start().plusNanos(timeNs), port -> {});
    int firstBackgroundFlow = scenario.customers().size();
    for (int flow = firstBackgroundFlow; flow < dataPlane.getFlowCount(); flow++) {
      BackgroundFlow background = scenario.traffic().get(flow - firstBackgroundFlow);
      dataPlane.setDemand(flow, background.load().getRateMbps(timeNs));
      dataPlane.routeFlow(flow, background.span().contains(timeNs));
    }
    dataPlane.advanceTo(timeNs);
    backgroundMbps = new double[scenario.topology().getPortCount()];
    Arrays.setAll(backgroundMbps, dataPlane::getOfferedMbps);
  }

  RoutingProblem toRoutingProblem() {
    Topology initial = network.getInitialTopology();
    List<Link> links =
        IntStream.range(0, initial.getLinks().size()).mapToObj(network::getLink).toList();
    var current = new NetworkState(initial.withLinks(links));
    Atlas atlas = new Atlas(current, scenario.packetBytes(), dataPlane.getQueueModel());
    Set<Port> downPorts =
        network.findDownPorts().stream().mapToObj(atlas::port).collect(Collectors.toSet());
    List<RoutingProblem.Commodity> commodities = new ArrayList<>();
    for (Customer customer : scenario.customers()) {
      if (customer.span().contains(timeNs)) {
        FlowSpec spec = FlowSpec.of(customer, atlas).withConstantRate(customer.maxPaths());
        commodities.add(new RoutingProblem.Commodity(spec, customer.load().getRateMbps(timeNs)));
      }
    }
    return new RoutingProblem(
        atlas, downPorts, backgroundMbps, new SlaEvaluator(atlas, groundTruthGrader), commodities);
  }

  /** The number of customers that get their rate and grade, and the rate delivered at its grade. */
  record Service(int servedCount, double servedMbps) {}

  /** Installs {@code allocations}, one for each active customer, and grades them by the judge. */
  Service measureService(List<AllocatedFlow> allocations) {
    List<Customer> customers = scenario.customers();
    int[] flows =
        IntStream.range(0, customers.size())
            .filter(flow -> customers.get(flow).span().contains(timeNs))
            .toArray();
    for (int i = 0; i < flows.length; i++) {
      installAllocation(flows[i], allocations.get(i));
    }
    dataPlane.advanceTo(timeNs);
    int servedCount = 0;
    double servedMbps = 0;
    for (int i = 0; i < flows.length; i++) {
      int flow = flows[i];
      if (dataPlane.isDelivered(flow) && gradeFlow(flow).isAtLeast(customers.get(flow).grade())) {
        servedCount += allocations.get(i).isLimited() ? 0 : 1;
        servedMbps += dataPlane.getDeliveredMbps(flow);
      }
    }
    return new Service(servedCount, servedMbps);
  }

  private void installAllocation(int flow, AllocatedFlow allocation) {
    SortedMap<Integer, Double> shares = new TreeMap<>();
    for (AllocatedPath path : allocation.getPaths()) {
      int label = shares.size();
      shares.put(label, path.mbps() / allocation.getAllocatedMbps());
      path.route()
          .forEach(port -> dataPlane.getForwardingTables().installRule(flow, label, port.index()));
    }
    if (!shares.isEmpty()) {
      double demandMbps = scenario.customers().get(flow).load().getRateMbps(timeNs);
      dataPlane.getForwardingTables().setLabelShares(flow, shares);
      dataPlane.setDemand(
          flow,
          allocation.isLimited()
              ? Math.min(demandMbps, allocation.getAllocatedMbps())
              : demandMbps);
      dataPlane.routeFlow(flow, true);
    }
  }

  private Grade gradeFlow(int flow) {
    return groundTruthGrader.grade(
        dataPlane.getFlowMeasures(flow, measures -> groundTruthGrader.grade(measures).value()));
  }
}
