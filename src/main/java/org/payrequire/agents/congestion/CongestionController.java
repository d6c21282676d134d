package org.payrequire.agents.congestion;

import static org.payrequire.routing.MeasurementRounding.roundRate;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.DelayMessage;
import org.payrequire.agents.Message;
import org.payrequire.agents.Message.Reserve;
import org.payrequire.agents.Notification.ClearanceRequest;
import org.payrequire.agents.Notification.MoveOffer;
import org.payrequire.agents.RerouteMode;
import org.payrequire.agents.SignalingTimeouts;
import org.payrequire.agents.TokenBucket;
import org.payrequire.agents.linkstate.LinkGrader;
import org.payrequire.agents.linkstate.LinkStateNotifier;
import org.payrequire.agents.linkstate.LinkStateQuerier;
import org.payrequire.agents.linkstate.ReservationTable;
import org.payrequire.routing.AdmissionMode;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.Port;
import org.payrequire.routing.TunnelId;
import org.payrequire.routing.admission.PortAdmissionControl;
import org.payrequire.routing.admission.Preemption;
import org.payrequire.routing.admission.PreemptionPolicy;
import org.payrequire.routing.admission.ReservedLoad;
import org.payrequire.units.Grade;
import org.payrequire.units.Time;

/**
 * Relieves a router's congested ports, and frees bandwidth on them for new reservations. Relief has
 * five steps: reroute the excess load, split aggregates, limit or stop reservations if that
 * restores an SLA, force those that remain violated to reroute, and reoptimize to regain the port's
 * growth margin.
 */
public final class CongestionController extends AgentComponent {
  /** A port that could not be relieved ignores this many alarms, unless its load rises further. */
  private static final int HOLD_DOWN_ALARMS = 15;

  private static final double HOLD_DOWN_LOAD_FACTOR = 1.03;
  private static final int MAX_REROUTE_ROUNDS = 4;
  private static final int MAX_CONCURRENT_NEGOTIATIONS = 4;
  private static final long ANNOUNCEMENT_INTERVAL_NS = 5 * Time.MINUTE;

  private final ReservationTable table;
  private final LinkStateNotifier notifier = new LinkStateNotifier(this);
  private final LinkStateQuerier querier = new LinkStateQuerier(this);
  private final Map<String, RerouteNegotiation> negotiations = new HashMap<>();
  private final Map<Port, PortCongestionState> portStates = new HashMap<>();
  private long conversationCount;

  public CongestionController(AgentComponent owner, ReservationTable table) {
    super(owner);
    this.table = table;
  }

  public void handleForecast(Message.Outlook forecast) {
    applyForecast(forecast.port(), () -> table.applyForecast(forecast));
  }

  public void handleDelayForecast(DelayMessage.DelayOutlook forecast) {
    applyForecast(forecast.port(), () -> table.applyDelayForecast(forecast));
  }

  private void applyForecast(Port port, Runnable updateTable) {
    double previousDelayMs = table.getAdmissionControl(port).getLinkProperties().delayMs();
    updateTable.run();
    LinkProperties link = table.getAdmissionControl(port).getLinkProperties();
    if (link.delayMs() > previousDelayMs) {
      notifier.notifyHeadEnds(new LinkGrader(this).gradeLink(port, link));
    }
    checkPort(port);
  }

  /** Starts to relieve a port if its measured or forecast load is above the alarm threshold. */
  public void checkPort(Port port) {
    PortCongestionState state = getPortState(port);
    PortAdmissionControl admission = table.getAdmissionControl(port);
    if (state.isRelieving) {
      state.isCheckPending = true;
    } else if (config.adapts()
        && admission.getLinkProperties().up()
        && admission.isAboveAlarmThreshold()) {
      relieveIfDue(state, admission);
    }
  }

  private void relieveIfDue(PortCongestionState state, PortAdmissionControl admission) {
    Port port = admission.getPort();
    boolean violatesSla = !findViolated(admission).isEmpty();
    state.holdDownAlarmCount--;
    if (state.holdDownAlarmCount < 0
        || admission.getLoadMbps() > HOLD_DOWN_LOAD_FACTOR * state.unrelievedLoadMbps
        || violatesSla) {
      state.isRelieving = true;
      if (violatesSla) {
        table.recordOverload(port);
      }
      DoubleSupplier excessMbps = () -> table.getAdmissionControl(port).getRerouteExcessMbps();
      Runnable split =
          () -> rerouteExcess(port, RerouteMode.SPLIT, excessMbps, () -> restoreSlas(port));
      rerouteExcess(port, RerouteMode.REROUTE, excessMbps, split);
    }
  }

  private void reoptimizePort(Port port) {
    if (table.getAdmissionControl(port).getRerouteExcessMbps() > 0) {
      finishRelief(port);
    } else {
      DoubleSupplier excessMbps =
          () -> table.getAdmissionControl(port).computeExcessMbps(AdmissionMode.WITH_GROWTH_MARGIN);
      Runnable split =
          () ->
              rerouteExcess(
                  port, RerouteMode.SPLIT_FOR_MARGIN, excessMbps, () -> finishRelief(port));
      rerouteExcess(port, RerouteMode.REOPTIMIZE, excessMbps, split);
    }
  }

  private void finishRelief(Port port) {
    PortCongestionState state = getPortState(port);
    PortAdmissionControl admission = table.getAdmissionControl(port);
    state.isRelieving = false;
    state.unrelievedLoadMbps = admission.isAboveAlarmThreshold() ? admission.getLoadMbps() : 0;
    state.holdDownAlarmCount = HOLD_DOWN_ALARMS;
    scheduleCheckIfViolated(state, admission);
    if (state.isCheckPending) {
      state.isCheckPending = false;
      checkPort(port);
    }
  }

  /** Schedules another check: an unchanged port raises no alarm even if a request was lost. */
  private void scheduleCheckIfViolated(PortCongestionState state, PortAdmissionControl admission) {
    if (findViolated(admission).isEmpty()) {
      state.checkDelayNs = 0;
    } else if (state.checkDueNs <= context.nowNs()) {
      state.checkDelayNs = Math.max(timeouts.getFirstRetryDelayNs(), 2 * state.checkDelayNs);
      state.checkDueNs = context.nowNs() + state.checkDelayNs;
      context.at(state.checkDueNs, () -> checkPort(admission.getPort()));
    }
  }

  private void rerouteExcess(
      Port port, RerouteMode mode, DoubleSupplier excessMbps, Runnable onDone) {
    long deadlineNs = context.nowNs() + MAX_REROUTE_ROUNDS * timeouts.computeRerouteTimeoutNs(0);
    openNegotiation(port, mode, null, deadlineNs, onDone).rerouteExcess(excessMbps, 1);
  }

  /** Preempts reservations if that restores others' SLAs, and forces the violated to reroute. */
  private void restoreSlas(Port port) {
    PortAdmissionControl admission = table.getAdmissionControl(port);
    boolean isOverloaded = admission.getOverloadMbps() > 0;
    List<Preemption> victims =
        isOverloaded ? createPolicy(admission, context.nowNs()).selectPreemptions() : List.of();
    if (victims.isEmpty()) {
      forceRerouteOfViolated(port);
      return;
    }
    // Lower grades wait longer, because the reservation that they would be preempted for may
    // itself be preempted elsewhere.
    int maxPriority =
        victims.stream()
            .mapToInt(preemption -> preemption.victim().reservation().getHoldingPriority())
            .max()
            .orElse(0);
    long delayNs = (Grade.FIVE.value() - maxPriority) * timeouts.roundTripBoundNs();
    context.after(delayNs, () -> queryAndPreempt(port));
  }

  /**
   * Queries the violated reservations' other links first, since preemption here cannot restore an
   * SLA that another link violates as well.
   */
  private void queryAndPreempt(Port port) {
    long startNs = context.nowNs();
    List<Port> otherPorts =
        findViolated(table.getAdmissionControl(port)).stream()
            .flatMap(load -> load.reservation().route().stream())
            .filter(other -> !other.equals(port))
            .distinct()
            .toList();
    querier.queryPorts(
        otherPorts,
        timeouts.roundTripBoundNs(),
        () -> {
          var victims = createPolicy(table.getAdmissionControl(port), startNs).selectPreemptions();
          preemptReservations(port, victims, null, () -> forceRerouteOfViolated(port));
        });
  }

  private void forceRerouteOfViolated(Port port) {
    RerouteBackoff backoff = getPortState(port).backoff;
    RerouteMode mode = RerouteMode.FORCED_REROUTE;
    long nowNs = context.nowNs();
    List<ReservedLoad> violated =
        findViolated(table.getAdmissionControl(port)).stream()
            .filter(load -> backoff.mayRequest(load.reservation().getTunnelId(), mode, 0, nowNs))
            .toList();
    long deadlineNs = nowNs + 2 * timeouts.computeRerouteTimeoutNs(1);
    openNegotiation(port, mode, null, deadlineNs, () -> reoptimizePort(port)).requestOnly(violated);
  }

  private List<ReservedLoad> findViolated(PortAdmissionControl admission) {
    return admission.getOverloadMbps() > 0
        ? createPolicy(admission, context.nowNs()).findViolated()
        : List.of();
  }

  private PreemptionPolicy createPolicy(PortAdmissionControl admission, long freshSinceNs) {
    return new PreemptionPolicy(
        topology, config.slaEvaluator(), admission, port -> ted.getState(port, 0, freshSinceNs));
  }

  public void preemptReservations(
      Port port, List<Preemption> victims, @Nullable String forCustomer, Runnable onDone) {
    long deadlineNs = context.nowNs() + timeouts.roundTripBoundNs();
    openNegotiation(port, RerouteMode.PREEMPT, forCustomer, deadlineNs, onDone)
        .requestPreemptions(victims);
  }

  /** Returns whether a port may start a reroute negotiation for one more admission. */
  public boolean mayNegotiate(Port port) {
    PortCongestionState state = getPortState(port);
    return state.backoff.hasBudget(context.nowNs())
        && state.negotiationCount < MAX_CONCURRENT_NEGOTIATIONS;
  }

  /** Has reservations rerouted until {@code request} fits its port or its deadline is near. */
  public void rerouteForAdmission(Reserve request, DoubleSupplier excessMbps, Runnable onDone) {
    List<Port> route = request.reservation().route();
    long deadlineNs =
        request.deadlineNs() - SignalingTimeouts.computeRouteTimeoutNs(route, Port::wire);
    Port port = route.get(request.hop());
    negotiateForCustomer(port, request.customer(), excessMbps, request.depth(), deadlineNs, onDone);
  }

  /** Has reservations rerouted off a port before an auction sells its bandwidth. */
  public void rerouteForAuction(ClearanceRequest request, Runnable onDone) {
    Port port = request.port();
    PortAdmissionControl admission = table.getAdmissionControl(port);
    double reservedMbps =
        admission.getCommittedLoads().stream().mapToDouble(ReservedLoad::peakMbps).sum();
    double targetMbps = admission.getLoadMbps() - Math.min(request.mbps(), reservedMbps);
    if (config.adapts() && mayNegotiate(port)) {
      long deadlineNs =
          context.nowNs() + timeouts.computeAdmissionTimeoutNs(ClearanceRequest.DEPTH);
      DoubleSupplier excessMbps =
          () -> roundRate(table.getAdmissionControl(port).getLoadMbps() - targetMbps);
      negotiateForCustomer(
          port, request.forCustomer(), excessMbps, ClearanceRequest.DEPTH, deadlineNs, onDone);
    } else {
      onDone.run();
    }
  }

  private void negotiateForCustomer(
      Port port,
      String forCustomer,
      DoubleSupplier excessMbps,
      int depth,
      long deadlineNs,
      Runnable onDone) {
    PortCongestionState state = getPortState(port);
    state.negotiationCount++;
    Runnable finish =
        () -> {
          state.negotiationCount--;
          onDone.run();
        };
    openNegotiation(port, RerouteMode.REROUTE, forCustomer, deadlineNs, finish)
        .rerouteExcess(excessMbps, depth);
  }

  /** Ends the backoff of a reservation that can now leave; returns whether to announce that. */
  public boolean acceptRerouteOffer(MoveOffer offer) {
    PortCongestionState state = getPortState(offer.port());
    state.backoff.recordSuccess(offer.getTunnelId());
    return state.announcements.tryTakeToken(context.nowNs());
  }

  private RerouteNegotiation openNegotiation(
      Port port, RerouteMode mode, @Nullable String forCustomer, long deadlineNs, Runnable onDone) {
    String conversation = "room/" + port + "/" + context.nowNs() + "/" + ++conversationCount;
    var goal = new RerouteNegotiation.Goal(conversation, port, mode, forCustomer, deadlineNs);
    Runnable close =
        () -> {
          negotiations.remove(conversation);
          onDone.run();
        };
    var negotiation = new RerouteNegotiation(this, table, getPortState(port).backoff, goal, close);
    negotiations.put(conversation, negotiation);
    return negotiation;
  }

  public void handleRerouteReply(String conversation, TunnelId tunnel, boolean isRerouted) {
    RerouteNegotiation negotiation = negotiations.get(conversation);
    if (negotiation != null) {
      negotiation.handleReply(tunnel, isRerouted);
    }
  }

  public void receiveLinkStateReply(Message.Room reply) {
    querier.receiveReply(reply);
  }

  private PortCongestionState getPortState(Port port) {
    return portStates.computeIfAbsent(port, key -> new PortCongestionState());
  }

  /** One port's hold-down, backoff and negotiations in progress. */
  private final class PortCongestionState {
    private final RerouteBackoff backoff = new RerouteBackoff(2 * timeouts.getFirstRetryDelayNs());
    private final TokenBucket announcements = new TokenBucket(1, ANNOUNCEMENT_INTERVAL_NS);
    private boolean isRelieving;
    private boolean isCheckPending;
    private double unrelievedLoadMbps;
    private int holdDownAlarmCount;
    private int negotiationCount;
    private long checkDelayNs;
    private long checkDueNs;
  }
}
