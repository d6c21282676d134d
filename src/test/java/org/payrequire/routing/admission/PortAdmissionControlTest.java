package org.payrequire.routing.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.payrequire.routing.AdmissionMode;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.RoutingFixture;
import org.payrequire.routing.TunnelId;
import org.payrequire.units.Grade;

class PortAdmissionControlTest {
  private final RoutingFixture network = RoutingFixture.createTriangle();

  private PortAdmissionControl createAdmission(double backgroundMbps, double surgeMbps) {
    return new PortAdmissionControl(
        network.atlas.port("A>B"), network.createConditions(backgroundMbps, surgeMbps));
  }

  @Test
  void admitsUpToExactlyTheCapacity() {
    PortAdmissionControl admission = createAdmission(30, 0);
    admission.commitReservation(new TunnelId("a", 0), network.createReservation("a", 3, 50));
    assertThat(admission.getLinkState(Grade.FIVE).roomMbps()).isEqualTo(20);
    admission.holdReservation(new TunnelId("b", 0), network.createReservation("b", 3, 20));
    assertThat(admission.computeExcessMbps(AdmissionMode.AVAILABLE_BANDWIDTH)).isNotPositive();
    admission.holdReservation(new TunnelId("c", 0), network.createReservation("c", 3, 1));
    assertThat(admission.computeExcessMbps(AdmissionMode.AVAILABLE_BANDWIDTH))
        .isCloseTo(1, within(1e-6));
    assertThat(admission.getOverloadMbps()).isCloseTo(-20, within(1e-6));
  }

  @Test
  void countsOldAndNewReservationOnceDuringMakeBeforeBreak() {
    PortAdmissionControl admission = createAdmission(0, 0);
    Reservation reservation = network.createReservation("a", 3, 60);
    admission.holdReservation(new TunnelId("a", 0), reservation);
    assertThat(admission.getAddedMbps(reservation)).isEqualTo(60);
    assertThat(admission.isCarrying(reservation)).isFalse();
    admission.commitReservation(new TunnelId("a", 0), reservation);
    assertThat(admission.getLoadMbps()).isEqualTo(60);
    assertThat(admission.getAddedMbps(reservation)).isZero();
    assertThat(admission.isCarrying(reservation)).isTrue();
  }

  @Test
  void enforcesTheHighestHeadroomLevelUntilItsReservationIsRemoved() {
    PortAdmissionControl admission = createAdmission(0, 0);
    admission.commitReservation(
        new TunnelId("a", 0),
        new Reservation(network.createFlow("a", 5), network.getRoute("AB"), 0, Grade.FIVE, 15, 10));
    // Level 15 leaves 16 Mbit/s spare, so the limit is 100 * 100 / (100 + 16).
    assertThat(admission.getLinkState(Grade.FIVE).roomMbps())
        .isCloseTo(10_000 / 116.0 - 10, within(1e-5));
    admission.commitReservation(new TunnelId("a", 0), null);
    assertThat(admission.getLinkState(Grade.FIVE).roomMbps()).isEqualTo(100);
  }

  @Test
  void growthMarginAndAlarmFollowTheVariableLoad() {
    PortAdmissionControl admission = createAdmission(12, 0);
    admission.commitReservation(
        new TunnelId("a", 0), network.createVariableReservation("a", 3, 75));
    assertThat(admission.computeExcessMbps(AdmissionMode.WITH_GROWTH_MARGIN))
        .isCloseTo(12 + 75 * 1.2 - 100, within(1e-6));
    assertThat(admission.computeAlarmMbps()).isCloseTo(12 + 88 / 1.1, within(1e-6));
    assertThat(admission.isAboveAlarmThreshold()).isFalse();
    admission.commitReservation(
        new TunnelId("a", 0), network.createVariableReservation("a", 3, 81));
    assertThat(admission.isAboveAlarmThreshold()).isTrue();
  }

  @Test
  void overloadMarginIsCappedByTheGrowthMarginAndCausesNoReroute() {
    PortAdmissionControl admission = createAdmission(0, 0);
    admission.commitReservation(
        new TunnelId("a", 0), network.createVariableReservation("a", 3, 50));
    admission.setOverloadMargin(30);
    assertThat(admission.getLinkState(Grade.FIVE).roomMbps()).isEqualTo(40);
    assertThat(admission.getRerouteExcessMbps()).isCloseTo(-50, within(1e-6));
  }

  /** Each reservation has 1 Mbit/s and a surge margin of 5 Mbit/s. */
  @ParameterizedTest
  @CsvSource({"1, 5", "4, 10", "9, 15", "16, 20"})
  void growthMarginIsTheRootSumOfSquaresOfTheSurgeMargins(int count, double expectedMarginMbps) {
    PortAdmissionControl admission = createAdmission(0, 5);
    for (int index = 0; index < count; index++) {
      admission.commitReservation(
          new TunnelId("c" + index, 0), network.createReservation("c" + index, 3, 1));
    }
    assertThat(admission.getLinkState(Grade.FIVE).growthMbps())
        .isCloseTo(expectedMarginMbps, within(1e-5));
    assertThat(admission.getLinkState(Grade.FIVE).roomMbps()).isCloseTo(100 - count, within(1e-5));
  }

  @Property(tries = 100, seed = "1")
  void incrementalLoadEqualsTheSumOfEachCustomersLargerReservation(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    PortAdmissionControl admission = createAdmission(0, 0);
    int[] heldMbps = new int[5];
    int[] committedMbps = new int[5];
    for (int operation = 0; operation < 50; operation++) {
      int index = random.nextInt(5);
      int mbps = 10 * random.nextInt(3);
      String customer = "c" + index;
      Reservation reservation = mbps == 0 ? null : network.createReservation(customer, 3, mbps);
      if (random.nextBoolean()) {
        heldMbps[index] = mbps;
        admission.holdReservation(new TunnelId(customer, 0), reservation);
      } else {
        committedMbps[index] = mbps;
        admission.commitReservation(new TunnelId(customer, 0), reservation);
      }
      assertThat(admission.getLoadMbps())
          .isEqualTo(IntStream.range(0, 5).map(i -> Math.max(heldMbps[i], committedMbps[i])).sum());
    }
    LinkState incremental = admission.getLinkState(Grade.FIVE);
    admission.updateConditions(network.createConditions(0, 0));
    assertThat(admission.getLinkState(Grade.FIVE)).isEqualTo(incremental);
  }
}
