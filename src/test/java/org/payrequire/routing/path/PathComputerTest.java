package org.payrequire.routing.path;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.payrequire.routing.AdmissionMode;
import org.payrequire.routing.FlowSpec;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.PathChoice;
import org.payrequire.routing.Port;
import org.payrequire.routing.RoutingFixture;
import org.payrequire.units.Grade;

class PathComputerTest {
  private static final long TRUSTED_SINCE_NS = 100;
  private static final long IGNORED_BEFORE_NS = 50;

  private final RoutingFixture network = RoutingFixture.createTriangle();
  private final List<Port> direct = network.getRoute("AB");
  private final List<Port> detour = network.getRoute("ACB");
  private final PathComputer computer = createComputer(network, new PathChoice.Negotiated());

  // The constraints of the next request, which is for 40 Mbit/s.
  private int grade = 3;
  private AdmissionMode mode = AdmissionMode.AVAILABLE_BANDWIDTH;
  private MarginPolicy marginPolicy = MarginPolicy.MARGIN;
  private List<Port> currentRoute = List.of();
  private Set<List<Port>> excludedRoutes = Set.of();
  private int maxHops = 10;

  private static PathComputer createComputer(RoutingFixture network, PathChoice costFunction) {
    return new PathComputer(
        network.atlas,
        network.slaEvaluator,
        network.database,
        costFunction,
        new SplittableRandom(1));
  }

  private List<Port> computeRoute(RoutingFixture fixture, PathChoice costFunction) {
    PathRequest request =
        new PathRequest(
            fixture.createFlow("a", grade),
            40,
            Grade.of(grade),
            mode,
            marginPolicy,
            currentRoute,
            PathRequest.ALL_CARRIED_MBPS,
            Set.of(),
            excludedRoutes,
            maxHops,
            TRUSTED_SINCE_NS,
            IGNORED_BEFORE_NS);
    ComputedPath path = createComputer(fixture, costFunction).computePath(request);
    return path == null ? List.of() : path.route();
  }

  private List<Port> computeRoute() {
    return computeRoute(network, new PathChoice.Negotiated());
  }

  private void reportDirectLoad(double mbps, long timeNs) {
    network.database.updateLinkState(network.createState("A>B", mbps), timeNs);
  }

  @Test
  void costFunctionChoosesBetweenLeastDelayAndFewestHops() {
    RoutingFixture slowDirect = RoutingFixture.of("AB 100 9", "AC 100 2", "CB 100 2");
    assertThat(computeRoute(slowDirect, new PathChoice.Negotiated())).hasSize(2);
    assertThat(computeRoute(slowDirect, new PathChoice.FewestHops())).hasSize(1);
  }

  @Test
  void prunesLinkWithoutResidualBandwidth() {
    reportDirectLoad(60, TRUSTED_SINCE_NS);
    assertThat(computeRoute()).isEqualTo(direct);
    reportDirectLoad(61, TRUSTED_SINCE_NS);
    assertThat(computeRoute()).isEqualTo(detour);
  }

  @Test
  void rejectsDetourThatViolatesTheSlaUnlessOthersMayBeDisplaced() {
    reportDirectLoad(61, TRUSTED_SINCE_NS);
    grade = 5;
    assertThat(computeRoute()).isEmpty();
    mode = AdmissionMode.REROUTE_OTHERS;
    assertThat(computeRoute()).isEqualTo(direct);
  }

  @Test
  void staleStateAddsCostButDoesNotPrune() {
    reportDirectLoad(100, TRUSTED_SINCE_NS - 1);
    assertThat(computeRoute()).isEqualTo(detour);
    grade = 5;
    assertThat(computeRoute()).isEqualTo(direct);
  }

  @Test
  void ignoresExpiredState() {
    reportDirectLoad(100, IGNORED_BEFORE_NS - 1);
    assertThat(computeRoute()).isEqualTo(direct);
  }

  @Test
  void sharesBandwidthWithTheCurrentRoute() {
    reportDirectLoad(100, TRUSTED_SINCE_NS);
    currentRoute = direct;
    assertThat(computeRoute()).isEqualTo(direct);
  }

  @ParameterizedTest
  @CsvSource({"AVAILABLE_BANDWIDTH, 1", "WITH_GROWTH_MARGIN, 2", "IDLE, 2"})
  void appliesTheAdmissionModesTest(AdmissionMode admissionMode, int expectedHopCount) {
    Port port = direct.get(0);
    network.database.updateLinkState(
        new LinkState(port, port.wire(), 55, 45, 11, 0, Grade.FIVE), TRUSTED_SINCE_NS);
    mode = admissionMode;
    assertThat(computeRoute()).hasSize(expectedHopCount);
  }

  @Test
  void excludesALinkWhoseGradeIsBelowTheRequestedOne() {
    Port port = direct.get(0);
    network.database.updateLinkState(
        LinkState.idle(port, port.wire(), Grade.THREE), TRUSTED_SINCE_NS);
    assertThat(computeRoute()).isEqualTo(direct);
    network.database.updateLinkState(
        LinkState.idle(port, port.wire(), Grade.TWO), TRUSTED_SINCE_NS);
    assertThat(computeRoute()).isEqualTo(detour);
  }

  /** The request fits on the link from A to C only if that is full, which would queue too long. */
  @Test
  void findsTheRouteThatALinkWithoutHeadroomDominates() {
    RoutingFixture mesh = RoutingFixture.of("AC 100 4", "AD 100 2", "DC 100 3", "CB 100 10");
    mesh.database.updateLinkState(mesh.createState("A>C", 60), TRUSTED_SINCE_NS);
    grade = 5;
    assertThat(computeRoute(mesh, new PathChoice.FewestHops())).isEqualTo(mesh.getRoute("ADCB"));
  }

  @Test
  void failurePenaltiesAccumulateUntilTheDetourIsCheaper() {
    network.database.addFailurePenalty(direct.get(0), 1, TRUSTED_SINCE_NS);
    assertThat(computeRoute()).isEqualTo(direct);
    network.database.addFailurePenalty(direct.get(0), 1, TRUSTED_SINCE_NS);
    assertThat(computeRoute()).isEqualTo(detour);
  }

  @Test
  void honorsExcludedRoutesAndHopLimit() {
    excludedRoutes = Set.of(direct);
    assertThat(computeRoute()).isEqualTo(detour);
    maxHops = 1;
    assertThat(computeRoute()).isEmpty();
  }

  @Test
  void acceptsRouteNearTheDelayLimitOnlyWithoutMargin() {
    RoutingFixture marginal = RoutingFixture.of("AB 100 19.5");
    grade = 5;
    assertThat(computeRoute(marginal, new PathChoice.Negotiated())).isEmpty();
    marginPolicy = MarginPolicy.NO_MARGIN;
    assertThat(computeRoute(marginal, new PathChoice.Negotiated())).hasSize(1);
  }

  @Test
  void lowHeadroomPolicyRejectsDetourThatWithholdsMuchCapacity() {
    // With the margin the detour may add only 0.35 ms in two queues, which needs a low load.
    RoutingFixture marginal = RoutingFixture.of("AB 100 5", "AC 100 9.25", "CB 100 9.25");
    grade = 5;
    excludedRoutes = Set.of(marginal.getRoute("AB"));
    assertThat(computeRoute(marginal, new PathChoice.Negotiated())).hasSize(2);
    marginPolicy = MarginPolicy.MARGIN_LOW_HEADROOM;
    assertThat(computeRoute(marginal, new PathChoice.Negotiated())).isEmpty();
  }

  @Test
  void idleRouteIgnoresLoadButNotCapacityOrExcludedPorts() {
    reportDirectLoad(100, TRUSTED_SINCE_NS);
    FlowSpec flow = network.createFlow("a", 3);
    assertThat(computer.findIdleRoute(flow, 40, Set.of())).isEqualTo(direct);
    assertThat(computer.findIdleRoute(flow, 40, Set.copyOf(direct))).isEqualTo(detour);
    assertThat(computer.findIdleRoute(flow, 101, Set.of())).isEmpty();
  }
}
