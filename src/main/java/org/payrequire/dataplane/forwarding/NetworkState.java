package org.payrequire.dataplane.forwarding;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.payrequire.topology.Link;
import org.payrequire.topology.PortIndices;
import org.payrequire.topology.Topology;
import org.payrequire.topology.path.IgpWeights;
import org.payrequire.topology.path.PortAdjacency;
import org.payrequire.topology.path.ShortestPaths;
import org.payrequire.units.Time;

/** The current parameters and state of all links and routers, and the IGP routes. */
public final class NetworkState {
  private final Topology topology;
  private final PortAdjacency adjacency;
  private final Link[] directions;

  /**
   * By port, the least-delay metric: its configured delay. Neither the load of an LTE cell nor a
   * delay series changes it.
   */
  private final long[] metricsNs;

  private final boolean[] isPortUp;
  private final BitSet failedLinks = new BitSet();
  private final BitSet failedRouters = new BitSet();
  private Consumer<int[]> portListener = ports -> {};
  private long[] weights;
  private DefaultRoutes convergedRoutes;

  /** Creates the state of {@code topology} with everything up. */
  public NetworkState(Topology topology) {
    this.topology = topology;
    adjacency = new PortAdjacency(topology);
    directions = new Link[topology.getPortCount()];
    Arrays.setAll(directions, topology::getDirection);
    isPortUp = new boolean[directions.length];
    metricsNs = ShortestPaths.computeDelaysNs(topology);
    weights = IgpWeights.ofTopology(topology);
    convergedRoutes = computeRoutes();
  }

  /** Replaces the link weights of equal-cost multipath, which are positive and by port. */
  public void setWeights(long[] newWeights) {
    weights = newWeights;
    recomputeRoutes();
  }

  public long[] getWeights() {
    return weights.clone();
  }

  /** Passes {@code listener} the ports whose parameters have been set, after each change. */
  public void setPortListener(Consumer<int[]> listener) {
    portListener = listener;
  }

  public Topology getInitialTopology() {
    return topology;
  }

  public PortAdjacency getAdjacency() {
    return adjacency;
  }

  /** Returns the routes after convergence on the current state, as an immutable snapshot. */
  public DefaultRoutes getConvergedRoutes() {
    return convergedRoutes;
  }

  public Link getDirection(int port) {
    return directions[port];
  }

  public Link getLink(int link) {
    return directions[PortIndices.getForwardPort(link)].withBackward(
        directions[PortIndices.getReversePort(link)]);
  }

  public long getMetricNs(int port) {
    return metricsNs[port];
  }

  /** Returns whether a port's link and the routers at both its ends are up. */
  public boolean isUp(int port) {
    return isPortUp[port];
  }

  private boolean computeIsUp(int port) {
    return !failedLinks.get(PortIndices.getLink(port))
        && !failedRouters.get(adjacency.getSource(port))
        && !failedRouters.get(adjacency.getTarget(port));
  }

  public BitSet findDownPorts() {
    BitSet downPorts = new BitSet();
    IntStream.range(0, directions.length).filter(port -> !isUp(port)).forEach(downPorts::set);
    return downPorts;
  }

  public void setLinkUp(int link, boolean isUp) {
    failedLinks.set(link, !isUp);
    recomputeRoutes();
  }

  public void setRouterUp(int router, boolean isUp) {
    failedRouters.set(router, !isUp);
    recomputeRoutes();
  }

  /** Changes the parameters of both directions of a link. */
  public void changeLink(int link, UnaryOperator<Link> change) {
    Link newLink = change.apply(getLink(link));
    int[] ports = {PortIndices.getForwardPort(link), PortIndices.getReversePort(link)};
    for (int port : ports) {
      Link direction = newLink.getDirection(port);
      if (direction.getFixedDelayMs() != directions[port].getFixedDelayMs()) {
        metricsNs[port] = ShortestPaths.toDelayNs(direction);
      }
      directions[port] = direction;
    }
    recomputeRoutes();
    portListener.accept(ports);
  }

  /** Makes a port an LTE cell of {@code userCount} users, and returns whether that changes it. */
  public boolean setCellUsers(int port, double userCount) {
    return replaceDirection(port, directions[port].withCellUsers(userCount));
  }

  /** Sets a port's delay but not its metric, and returns whether that changes it. */
  public boolean setDelay(int port, Time delay) {
    return replaceDirection(port, directions[port].withDelay(delay));
  }

  private boolean replaceDirection(int port, Link newLink) {
    if (newLink.equals(directions[port])) {
      return false;
    }
    directions[port] = newLink;
    portListener.accept(new int[] {port});
    return true;
  }

  private void recomputeRoutes() {
    convergedRoutes = computeRoutes();
  }

  private DefaultRoutes computeRoutes() {
    for (int port = 0; port < isPortUp.length; port++) {
      isPortUp[port] = computeIsUp(port);
    }
    return new DefaultRoutes(computePaths(metricsNs), computePaths(weights));
  }

  private ShortestPaths computePaths(long[] metrics) {
    long[] lengths = new long[metrics.length];
    Arrays.setAll(lengths, port -> isUp(port) ? metrics[port] : ShortestPaths.UNREACHABLE);
    return new ShortestPaths(adjacency, lengths);
  }
}
