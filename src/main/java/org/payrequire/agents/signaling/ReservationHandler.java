package org.payrequire.agents.signaling;

import static org.payrequire.routing.MeasurementRounding.roundMeasures;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Message;
import org.payrequire.agents.Message.Confirm;
import org.payrequire.agents.Message.Refusal;
import org.payrequire.agents.Message.Reserve;
import org.payrequire.agents.RefusalReason;
import org.payrequire.agents.congestion.CongestionController;
import org.payrequire.agents.linkstate.LinkStatePublisher;
import org.payrequire.agents.linkstate.ReservationTable;
import org.payrequire.routing.AdmissionMode;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.Site;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.routing.TunnelId;
import org.payrequire.routing.admission.PortAdmissionControl;
import org.payrequire.routing.admission.Preemption;
import org.payrequire.routing.admission.ReservedLoad;
import org.payrequire.routing.admission.VictimSelector;
import org.payrequire.routing.path.LinkStateSubscription;
import org.payrequire.units.Measures;

/**
 * Handles one hop of a reservation: admission control and the installation of its forwarding entry.
 * Bandwidth is held on the way downstream and entries are installed on the way upstream, so an
 * entry never points at a router that has none. An entry is replaced only by a later version, so
 * traffic moves only to a later version or further along its own, and cannot loop.
 */
public final class ReservationHandler extends AgentComponent {
  private final ReservationTable table;
  private final CongestionController congestion;
  private final LinkStatePublisher publisher;
  private final Consumer<Message.ReservationMessage> onHeadEndReply;
  private final Map<TunnelId, Reserve> holds = new HashMap<>();

  /** The held requests that wait for reroutes. They block new requests, but not each other. */
  private final List<Reserve> negotiatingRequests = new ArrayList<>();

  /** Passes {@code onHeadEndReply} the replies to the requests that began at this router. */
  ReservationHandler(
      AgentComponent owner,
      ReservationTable table,
      CongestionController congestion,
      LinkStatePublisher publisher,
      Consumer<Message.ReservationMessage> onHeadEndReply) {
    super(owner);
    this.table = table;
    this.congestion = congestion;
    this.publisher = publisher;
    this.onHeadEndReply = onHeadEndReply;
  }

  void handleReserve(Reserve request) {
    if (context.nowNs() >= request.deadlineNs() || isOutdated(request)) {
      return;
    }
    Reservation reservation = request.reservation();
    PortAdmissionControl admission = getAdmissionControl(request);
    SlaEvaluator evaluator = config.slaEvaluator();
    double guaranteedMbps = reservation.getGuaranteedMbps();
    Measures link = admission.getWorstCaseMeasures(reservation.level());
    Measures measures =
        roundMeasures(evaluator.extendPath(request.upstreamMeasures(), link, guaranteedMbps));
    if (!admission.getLinkProperties().up()) {
      refuseRequest(request, RefusalReason.LINK_DOWN);
    } else if (request.admissionMode() == AdmissionMode.REFRESH) {
      holdBandwidth(request);
      forwardRequest(request, measures);
    } else if (router.getPortState(admission.getPort()).linkGrade.isAtLeast(reservation.grade())
        && evaluator.meetsGrade(measures, guaranteedMbps, reservation.grade())) {
      runAdmissionControl(request, admission, measures);
    } else {
      refuseRequest(request, RefusalReason.SLA_NOT_MET);
    }
  }

  private void runAdmissionControl(
      Reserve request, PortAdmissionControl admission, Measures measures) {
    AdmissionMode mode = request.admissionMode();
    boolean isAlreadyCarried = isCarried(request);
    boolean isEligible =
        mode != AdmissionMode.IDLE || table.getLinkState(getPort(request)).hasLowLoad();
    holdBandwidth(request);
    if (isAlreadyCarried
        || (isEligible && admission.computeExcessMbps(mode) <= 0)
        || (mode == AdmissionMode.PREEMPT && !selectPreemptionVictims(request).isEmpty())) {
      forwardRequest(request, measures);
    } else if (mode == AdmissionMode.REROUTE_OTHERS
        && congestion.mayNegotiate(admission.getPort())) {
      negotiateAdmission(request, measures);
    } else {
      refuseRequest(request, RefusalReason.INSUFFICIENT_BANDWIDTH);
    }
  }

  /** Returns whether the request asks for nothing that its tunnel does not have on the port. */
  private boolean isCarried(Reserve request) {
    return request.minMbps() == 0 && getAdmissionControl(request).isCarrying(request.reservation());
  }

  private boolean isOutdated(Reserve request) {
    Reserve heldRequest = holds.get(request.getTunnelId());
    Reservation installed = router.findReservation(request.getTunnelId());
    return (heldRequest != null && heldRequest.version() >= request.version())
        || (installed != null && installed.version() >= request.version());
  }

  /** Returns the reservations whose preemption admits {@code request}, or none. */
  private List<ReservedLoad> selectPreemptionVictims(Reserve request) {
    PortAdmissionControl admission = getAdmissionControl(request);
    List<ReservedLoad> candidates =
        admission.getCommittedLoads().stream()
            .filter(load -> load.reservation().yieldsTo(request.reservation()))
            .toList();
    return admission.justifiesPreemption()
        ? VictimSelector.selectForPreemption(
            candidates, computeExcessMbps(request), ReservedLoad::peakMbps)
        : List.of();
  }

  private void negotiateAdmission(Reserve request, Measures measures) {
    negotiatingRequests.add(request);
    DoubleSupplier excess = () -> isHeld(request) ? computeOwnExcessMbps(request) : 0;
    congestion.rerouteForAdmission(
        request,
        excess,
        () -> {
          boolean fits = excess.getAsDouble() <= 0;
          negotiatingRequests.remove(request);
          if (isHeld(request) && fits) {
            forwardRequest(request, measures);
          } else if (isHeld(request)) {
            refuseRequest(request, RefusalReason.INSUFFICIENT_BANDWIDTH);
          }
        });
  }

  /** Returns the load to reroute for {@code request}, ignoring other negotiating requests. */
  private double computeOwnExcessMbps(Reserve request) {
    PortAdmissionControl admission = getAdmissionControl(request);
    double excess = computeExcessMbps(request);
    for (Reserve other : negotiatingRequests) {
      if (!other.equals(request) && isHeld(other) && getPort(other).equals(admission.getPort())) {
        excess -= admission.getAddedMbps(other.reservation());
      }
    }
    return excess;
  }

  /** Returns by how much the load on the request's port, with all holds, exceeds its limit. */
  private double computeExcessMbps(Reserve request) {
    return getAdmissionControl(request).computeExcessMbps(AdmissionMode.AVAILABLE_BANDWIDTH);
  }

  private void forwardRequest(Reserve request, Measures measures) {
    Reservation reservation = request.reservation();
    int nextHop = request.hop() + 1;
    if (nextHop == reservation.route().size()) {
      handleConfirm(
          new Confirm(
              reservation.getCustomer(), reservation.label(), reservation.version(), List.of()));
    } else {
      AdmissionMode mode = request.admissionMode();
      context.send(
          findReconfigAgent(getPort(request).to()),
          new Reserve(
              reservation,
              request.minMbps(),
              nextHop,
              mode,
              request.depth(),
              request.deadlineNs(),
              measures));
    }
  }

  void handleConfirm(Confirm reply) {
    Reserve request = findHold(reply);
    if (request == null) {
      return;
    }
    PortAdmissionControl admission = getAdmissionControl(request);
    if (request.admissionMode() != AdmissionMode.PREEMPT
        || isCarried(request)
        || computeExcessMbps(request) <= 0) {
      commitReservation(request, reply);
      return;
    }
    // Preemption waits until the downstream hops have confirmed.
    congestion.preemptReservations(
        admission.getPort(),
        Preemption.distributeExcess(selectPreemptionVictims(request), computeExcessMbps(request)),
        request.customer(),
        () -> {
          if (isHeld(request) && computeExcessMbps(request) <= 0) {
            commitReservation(request, reply);
          }
        });
  }

  private void commitReservation(Reserve request, Confirm reply) {
    table.installEntry(request.reservation(), getPort(request));
    releaseHold(request);
    List<LinkState> linkStates = prependLinkState(reply.linkStates(), request);
    sendUpstream(
        request, new Confirm(reply.customer(), reply.label(), reply.version(), linkStates));
  }

  void handleRefusal(Refusal reply) {
    Reserve request = findHold(reply);
    if (request != null) {
      sendRefusal(request, reply.port(), reply.reason(), reply.linkStates());
    }
  }

  private void refuseRequest(Reserve request, RefusalReason reason) {
    sendRefusal(request, getPort(request), reason, List.of());
  }

  /** Releases the hold, subscribes the head end to this hop, and reports the refusing port. */
  private void sendRefusal(
      Reserve request, Port port, RefusalReason reason, List<LinkState> downstream) {
    releaseHold(request);
    Reservation reservation = request.reservation();
    LinkState state = table.getLinkState(getPort(request));
    boolean isRefusing = port.equals(state.port());
    double mbps = request.minMbps() > 0 ? request.minMbps() : reservation.mbps();
    LinkStateSubscription subscription =
        LinkStateSubscription.fromRefusal(
            state, isRefusing, mbps, ted.getBestProperties(state.port()));
    if (subscription != null) {
      publisher.addSubscription(findReconfigAgent(reservation.flowSpec().from()), subscription);
    }
    List<LinkState> states = isRefusing ? List.of(state) : prependLinkState(downstream, request);
    sendUpstream(
        request,
        new Refusal(request.customer(), request.label(), request.version(), port, reason, states));
  }

  private void sendUpstream(Reserve request, Message.ReservationMessage reply) {
    if (request.hop() == 0) {
      onHeadEndReply.accept(reply);
    } else {
      Site previous = request.reservation().route().get(request.hop() - 1).from();
      context.send(findReconfigAgent(previous), reply);
    }
  }

  private List<LinkState> prependLinkState(List<LinkState> linkStates, Reserve request) {
    LinkState state = table.getLinkState(getPort(request));
    return state.tellsAnything() || !state.wire().equals(ted.getBestProperties(state.port()))
        ? Stream.concat(Stream.of(state), linkStates.stream()).toList()
        : linkStates;
  }

  private void holdBandwidth(Reserve request) {
    Reserve olderRequest = holds.get(request.getTunnelId());
    if (olderRequest != null) {
      releaseHold(olderRequest);
    }
    holds.put(request.getTunnelId(), request);
    getAdmissionControl(request).holdReservation(request.getTunnelId(), request.reservation());
    long expiryNs = Math.min(request.deadlineNs(), request.reservation().flowSpec().endNs());
    context.at(expiryNs, () -> releaseHold(request));
  }

  private void releaseHold(Reserve request) {
    if (isHeld(request)) {
      holds.remove(request.getTunnelId());
      table.releaseHold(getPort(request), request.getTunnelId());
    }
  }

  private boolean isHeld(Reserve request) {
    return findHold(request) != null;
  }

  private @Nullable Reserve findHold(Message.ReservationMessage message) {
    Reserve request = holds.get(message.getTunnelId());
    return request != null && request.version() == message.version() ? request : null;
  }

  private PortAdmissionControl getAdmissionControl(Reserve request) {
    return table.getAdmissionControl(getPort(request));
  }

  private static Port getPort(Reserve request) {
    return request.reservation().route().get(request.hop());
  }
}
