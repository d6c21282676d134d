package org.payrequire.baselines.mplste;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.DirectedWeightedMultigraph;
import org.junit.jupiter.api.Test;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.FlowSpec;
import org.payrequire.routing.Port;
import org.payrequire.routing.RoutingFixture;
import org.payrequire.routing.Site;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.units.Grade;

class LspPathComputerTest {
  private static final int ROUTER_COUNT = 10;

  /** Returns a connected network whose delays are too low to constrain any route. */
  private static Atlas createNetwork(SplittableRandom random) {
    String[] links = new String[3 * ROUTER_COUNT];
    for (int i = 0; i < links.length; i++) {
      int from = i < ROUTER_COUNT - 1 ? i + 1 : random.nextInt(1, ROUTER_COUNT);
      links[i] =
          "%c%c %d %d"
              .formatted(
                  'A' + from,
                  'A' + random.nextInt(from),
                  random.nextInt(100, 400),
                  random.nextInt(1, 5));
    }
    return RoutingFixture.of(links).atlas;
  }

  @Test
  void findsTheCostOfDijkstraOnThePrunedGraph() {
    int foundCount = 0;
    for (int seed = 0; seed < 200; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Atlas atlas = createNetwork(random);
      var domain = new TeDomain(atlas, new SlaEvaluator(atlas, measures -> Grade.FIVE));
      var database = new TeDatabase(domain.atlas);
      int setupPriority = random.nextInt(LspPriority.COUNT);
      double mbps = random.nextDouble(50, 300);
      Graph<Site, DefaultWeightedEdge> pruned =
          new DirectedWeightedMultigraph<>(DefaultWeightedEdge.class);
      domain.atlas.sites().forEach(pruned::addVertex);
      for (Port port : domain.atlas.ports()) {
        var load =
            new TeLinkState.PriorityLoad(
                random.nextInt(LspPriority.COUNT), random.nextDouble(80), 0);
        var state = new TeLinkState(port, port.wire(), random.nextDouble(20), List.of(load));
        database.storeAdvertisement(new TeAdvertisement(state, 1, false));
        double usedMbps =
            state.backgroundMbps() + (load.priority() >= setupPriority ? load.mbps() : 0);
        if (usedMbps + mbps <= port.wire().capacityMbps()) {
          Graphs.addEdge(pruned, port.from(), port.to(), domain.getMetric(port));
        }
      }
      var flow =
          new FlowSpec(
              "c",
              domain.atlas.site(0),
              domain.atlas.site(ROUTER_COUNT - 1),
              Grade.FIVE,
              false,
              1,
              1);
      var container =
          new ContainerLsp(flow, new RouteGrader(domain.slaEvaluator, database, flow.grade()));
      LspPathComputer.SizedRoute found =
          new LspPathComputer(
                  domain, database, container, setupPriority, LspPathComputer.Target.WHOLE_RATE)
              .findRoute(mbps);
      double cost =
          found == null
              ? Double.POSITIVE_INFINITY
              : found.route().stream().mapToDouble(domain::getMetric).sum();
      assertThat(cost)
          .as("seed %d", seed)
          .isEqualTo(new DijkstraShortestPath<>(pruned).getPathWeight(flow.from(), flow.to()));
      foundCount += found == null ? 0 : 1;
    }
    assertThat(foundCount).isBetween(50, 190);
  }
}
