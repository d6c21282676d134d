package org.payrequire.topology;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Sorts a topology's routers, links and demands. Indices break ties and drive random draws, so a
 * run on the sorted topology does not depend on the order or direction in which a file lists them.
 */
public final class CanonicalOrder {
  /** Shorter names first, so that {@code r9} precedes {@code r10} and {@code A>B} its copies. */
  public static final Comparator<String> NAMES =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  private static final Comparator<Link> DIRECTIONS =
      Comparator.comparingInt(Link::from)
          .thenComparingInt(Link::to)
          .thenComparingDouble(Link::getFixedDelayMs)
          .thenComparingDouble(link -> -link.capacity().mbps())
          .thenComparingDouble(Link::loss)
          .thenComparing(link -> link.buffer() + " " + link.cell() + " " + link.weight())
          .thenComparing(Link::getScheduler)
          .thenComparing(link -> link.tables().getSortKey());

  private static final Comparator<Link> LINKS =
      DIRECTIONS.thenComparing(Link::getBackward, DIRECTIONS);

  private static final Comparator<Demand> DEMANDS =
      Comparator.comparingInt(Demand::from)
          .thenComparingInt(Demand::to)
          .thenComparingDouble(demand -> demand.rate().mbps());

  private CanonicalOrder() {}

  /** Returns the same network in canonical order. Every port keeps its declared name. */
  public static Topology sortTopology(Topology declared) {
    List<Router> routers =
        declared.getRouters().stream().sorted(Comparator.comparing(Router::name, NAMES)).toList();
    int[] newIndices = new int[routers.size()];
    for (int index = 0; index < routers.size(); index++) {
      newIndices[declared.indexOf(routers.get(index).name()).orElseThrow()] = index;
    }
    List<OrientedLink> links = new ArrayList<>();
    for (int port = 0; port < declared.getPortCount(); port++) {
      int from = newIndices[declared.getSource(port)];
      int to = newIndices[declared.getTarget(port)];
      if (from < to) {
        Link backward = declared.getDirection(PortIndices.getOpposite(port));
        Link link = declared.getDirection(port).withBackward(backward);
        links.add(new OrientedLink(port, link.withEnds(from, to)));
      }
    }
    links.sort(Comparator.comparing(OrientedLink::link, LINKS));
    List<Demand> demands = new ArrayList<>();
    for (Demand demand : declared.getDemands()) {
      demands.add(new Demand(newIndices[demand.from()], newIndices[demand.to()], demand.rate()));
    }
    demands.sort(DEMANDS);
    List<String> declaredNames = declared.getPortNames();
    List<String> portNames = new ArrayList<>();
    for (OrientedLink link : links) {
      portNames.add(declaredNames.get(link.declaredPort));
      portNames.add(declaredNames.get(PortIndices.getOpposite(link.declaredPort)));
    }
    List<Link> sortedLinks = links.stream().map(OrientedLink::link).toList();
    return new Topology(routers, sortedLinks, demands, declared.getWarnings(), portNames);
  }

  /** A link from its lower router index to its higher, and the declared port of that direction. */
  private record OrientedLink(int declaredPort, Link link) {}
}
