package org.payrequire.agents.signaling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.payrequire.units.Time.SECOND;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.payrequire.agents.AgentTestBase;
import org.payrequire.agents.Message.Confirm;
import org.payrequire.agents.Message.MoveAside;
import org.payrequire.agents.Message.Refusal;
import org.payrequire.agents.Message.ReservationMessage;
import org.payrequire.agents.Message.Reserve;
import org.payrequire.agents.RefusalReason;
import org.payrequire.agents.RerouteMode;
import org.payrequire.agents.congestion.CongestionController;
import org.payrequire.agents.linkstate.LinkStatePublisher;
import org.payrequire.agents.linkstate.ReservationTable;
import org.payrequire.routing.AdmissionMode;
import org.payrequire.routing.LinkProperties;
import org.payrequire.units.Grade;
import org.payrequire.units.Measures;

/** Tests the first hop of the detour, whose replies go to the local head end. */
class ReservationHandlerTest extends AgentTestBase {
  private final ReservationTable table = new ReservationTable(owner, port -> {});
  private final CongestionController controller = new CongestionController(owner, table);
  private final List<ReservationMessage> replies = new ArrayList<>();
  private final ReservationHandler handler =
      new ReservationHandler(
          owner,
          table,
          controller,
          new LinkStatePublisher(
              owner, port -> table.getAdmissionControl(port).getLinkState(Grade.FIVE)),
          replies::add);

  private void requestReservation(String customer, AdmissionMode mode) {
    handler.handleReserve(
        new Reserve(
            createReservation(customer, 4, 60, detour),
            0,
            0,
            mode,
            1,
            10 * SECOND,
            Measures.EMPTY));
  }

  private void requestReservation(String customer) {
    requestReservation(customer, AdmissionMode.AVAILABLE_BANDWIDTH);
  }

  private double getLoadMbps() {
    return table.getAdmissionControl(portAc).getLoadMbps();
  }

  private void assertRefused(RefusalReason expected) {
    assertThat(replies).map(reply -> ((Refusal) reply).reason()).containsExactly(expected);
  }

  private void completeReroute(MoveAside request) {
    table.removeEntry(request.getTunnelId(), Long.MAX_VALUE);
    controller.handleRerouteReply(request.conversation(), request.getTunnelId(), true);
  }

  @Test
  void holdsBandwidthDownstreamAndInstallsTheEntryUpstream() {
    requestReservation("c");
    Reserve forwarded = takeOnly(Reserve.class, "reconfig/C");
    assertThat(forwarded.hop()).isOne();
    assertThat(forwarded.upstreamMeasures().delayMs()).isGreaterThan(5);
    assertThat(getLoadMbps()).isEqualTo(60);
    assertThat(fakeRouter.entries).isEmpty();

    handler.handleConfirm(new Confirm("c", 0, 0, List.of()));
    assertThat(fakeRouter.entries.get("c").port()).isEqualTo(portAc);
    assertThat(replies).singleElement().isInstanceOf(Confirm.class);
  }

  @Test
  void refusesBandwidthThatAnotherRequestHolds() {
    requestReservation("first");
    requestReservation("second");
    assertRefused(RefusalReason.INSUFFICIENT_BANDWIDTH);
    assertThat(getLoadMbps()).isEqualTo(60);
  }

  @Test
  void refusesOnAFailedLink() {
    fakeRouter.setLink(portAc, DOWN);
    requestReservation("c");
    assertRefused(RefusalReason.LINK_DOWN);
  }

  @Test
  void refusesIfTheLinkViolatesTheSla() {
    router
        .getPortState(portAc)
        .storeEstimate(new LinkProperties(true, 100, 900, 0), Measures.EMPTY, Grade.ONE);
    requestReservation("c");
    assertRefused(RefusalReason.SLA_NOT_MET);
  }

  @Test
  void releasesTheHoldOnADownstreamRefusal() {
    requestReservation("c");
    handler.handleRefusal(new Refusal("c", 0, 0, portCb, RefusalReason.LINK_DOWN, List.of()));
    assertRefused(RefusalReason.LINK_DOWN);
    assertThat(getLoadMbps()).isZero();
  }

  @Test
  void releasesTheHoldAtTheDeadlineAndIgnoresALateConfirmation() {
    requestReservation("c");
    context.advanceClock(10 * SECOND);
    handler.handleConfirm(new Confirm("c", 0, 0, List.of()));
    assertThat(getLoadMbps()).isZero();
    assertThat(replies).isEmpty();
  }

  @Test
  void ignoresARequestThatIsNoLaterThanTheInstalledVersion() {
    table.installEntry(createReservation("c", 4, 60, direct), portAb);
    requestReservation("c");
    assertThat(takeAll(Reserve.class)).isEmpty();
    assertThat(replies).isEmpty();
  }

  @Test
  void forwardsOnceAnotherReservationIsRerouted() {
    table.installEntry(createReservation("other", 2, 60, detour), portAc);
    requestReservation("c", AdmissionMode.REROUTE_OTHERS);
    assertThat(takeAll(Reserve.class)).isEmpty();
    completeReroute(takeOnly(MoveAside.class, "reconfig/A"));
    assertThat(takeOnly(Reserve.class, "reconfig/C").customer()).isEqualTo("c");
  }

  @Test
  void preemptsOnlyAfterTheDownstreamConfirmation() {
    table.installEntry(createReservation("other", 2, 60, detour), portAc);
    requestReservation("c", AdmissionMode.PREEMPT);
    assertThat(takeAll(MoveAside.class)).isEmpty();

    handler.handleConfirm(new Confirm("c", 0, 0, List.of()));
    MoveAside request = takeOnly(MoveAside.class, "reconfig/A");
    assertThat(request.mode()).isEqualTo(RerouteMode.LIMIT);
    assertThat(request.mbps()).isBetween(35.0, 60.0);
    completeReroute(request);
    assertThat(fakeRouter.entries).containsOnlyKeys("c");
  }

  @Test
  void doesNotPreemptAnEqualGrade() {
    table.installEntry(createReservation("other", 4, 60, detour), portAc);
    requestReservation("c", AdmissionMode.PREEMPT);
    assertRefused(RefusalReason.INSUFFICIENT_BANDWIDTH);
  }
}
