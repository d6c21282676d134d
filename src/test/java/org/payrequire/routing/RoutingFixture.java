package org.payrequire.routing;

import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.payrequire.dataplane.flow.FifoPortModel;
import org.payrequire.dataplane.forwarding.NetworkState;
import org.payrequire.quality.Grader;
import org.payrequire.routing.admission.PortAdmissionControl;
import org.payrequire.routing.admission.ReservedLoad;
import org.payrequire.routing.path.TrafficEngineeringDatabase;
import org.payrequire.topology.Topology;
import org.payrequire.topology.path.TopologyFixture;
import org.payrequire.units.Grade;

/** A small network, with a threshold grader whose results can be computed by hand. */
public final class RoutingFixture {
  /** Grade 5 needs at most 20 ms and 1 % loss, and grade 3 at most 100 ms and 10 % loss. */
  public static final Grader GRADER =
      path -> {
        if (path.delayMs() <= 20 && path.loss() <= 0.01) {
          return Grade.FIVE;
        }
        return path.delayMs() <= 100 && path.loss() <= 0.1 ? Grade.THREE : Grade.ONE;
      };

  public final Atlas atlas;
  public final SlaEvaluator slaEvaluator;
  public final TrafficEngineeringDatabase database;

  public RoutingFixture(Topology topology) {
    atlas = new Atlas(new NetworkState(topology), 1000, FifoPortModel::estimateMeasures);
    slaEvaluator = new SlaEvaluator(atlas, GRADER);
    database = new TrafficEngineeringDatabase(atlas, new HashMap<>());
  }

  /** Builds the network of {@link TopologyFixture#parse}. */
  public static RoutingFixture of(String... links) {
    return new RoutingFixture(TopologyFixture.parse(links));
  }

  /** Returns 100 Mbit/s links from A to B: a direct one of 5 ms, and a detour of 30 ms over C. */
  public static RoutingFixture createTriangle() {
    return of("AB 100 5", "AC 100 15", "CB 100 15");
  }

  /** Returns the ports along routers such as {@code "ACB"}. */
  public List<Port> getRoute(String routers) {
    return IntStream.range(1, routers.length())
        .mapToObj(hop -> atlas.port(routers.charAt(hop - 1) + ">" + routers.charAt(hop)))
        .toList();
  }

  /** Returns a constant-rate flow from A to B. */
  public FlowSpec createFlow(String customer, int grade) {
    return new FlowSpec(customer, atlas.site("A"), atlas.site("B"), Grade.of(grade), false, 1, 1);
  }

  /** Returns a constant-rate reservation on the direct link from A to B, at headroom level 0. */
  public Reservation createReservation(String customer, int grade, double mbps) {
    return new Reservation(
        createFlow(customer, grade), getRoute("AB"), 0, Grade.of(grade), 0, mbps);
  }

  /** Returns a variable-rate reservation like that of {@link #createReservation}. */
  public Reservation createVariableReservation(String customer, int grade, double mbps) {
    FlowSpec flow =
        new FlowSpec(customer, atlas.site("A"), atlas.site("B"), Grade.of(grade), true, 1, 1);
    return new Reservation(flow, getRoute("AB"), 0, Grade.of(grade), 0, mbps);
  }

  /** Returns the state of a port whose whole remaining capacity is residual bandwidth. */
  public LinkState createState(String portName, double loadMbps) {
    Port port = atlas.port(portName);
    return new LinkState(
        port, port.wire(), loadMbps, port.wire().capacityMbps() - loadMbps, 0, 0, Grade.FIVE);
  }

  /** Returns the conditions of the port from A to B, with constant background traffic. */
  public PortAdmissionControl.Conditions createConditions(double backgroundMbps, double surgeMbps) {
    Port port = atlas.port("A>B");
    return new PortAdmissionControl.Conditions(
        port.wire(),
        atlas.headroom(port, port.wire().capacityMbps()),
        backgroundMbps,
        backgroundMbps,
        false,
        reservation ->
            new ReservedLoad(reservation, reservation.mbps(), reservation.mbps(), surgeMbps));
  }
}
