package org.payrequire.agents.linkstate;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.DelayMessage;
import org.payrequire.agents.DemandForecast;
import org.payrequire.agents.LocalRouter;
import org.payrequire.agents.Message;
import org.payrequire.agents.Message.Outlook;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.TunnelId;
import org.payrequire.routing.admission.OverloadMargin;
import org.payrequire.routing.admission.PortAdmissionControl;
import org.payrequire.routing.admission.ReservedLoad;

/**
 * One router's reservations: its forwarding entries, and for each port a {@link
 * PortAdmissionControl} that is always consistent with them.
 */
public final class ReservationTable extends AgentComponent {
  /** Background traffic that has changed this many times counts as variable-rate. */
  private static final int MIN_CHANGES_FOR_VARIABLE = 3;

  private final Consumer<Port> onRelease;
  private final Map<Port, PortEntry> portEntries = new HashMap<>();

  /** Passes {@code onRelease} each port on which bandwidth may have been freed. */
  public ReservationTable(AgentComponent owner, Consumer<Port> onRelease) {
    super(owner);
    this.onRelease = onRelease;
  }

  /** Rebuilds the ports' accounting from the forwarding entries that survived a crash. */
  public void recoverEntries() {
    for (LocalRouter.InstalledReservation entry : List.copyOf(router.getEntries())) {
      commitReservation(entry.port(), entry.reservation().getTunnelId(), entry.reservation());
      scheduleRemoval(entry.reservation());
    }
  }

  /** Returns a port's admission control, updated with the latest counters and forecast. */
  public PortAdmissionControl getAdmissionControl(Port port) {
    return getPortEntry(port).admission;
  }

  public LinkState getLinkState(Port port) {
    return getAdmissionControl(port).getLinkState(router.getPortState(port).linkGrade);
  }

  private PortEntry getPortEntry(Port port) {
    PortEntry portEntry = portEntries.computeIfAbsent(port, PortEntry::new);
    portEntry.refreshIfStale();
    return portEntry;
  }

  /** Records that a port's latest measurement shows an overload. */
  public void recordOverload(Port port) {
    PortEntry portEntry = getPortEntry(port);
    if (portEntry.overloadCounterTimeNs != portEntry.counterTimeNs) {
      portEntry.overloadCounterTimeNs = portEntry.counterTimeNs;
      portEntry.margin.recordOverload(portEntry.admission.getOverloadMbps(), context.nowNs());
      context.at(portEntry.margin.getExpiryNs(), () -> onRelease.accept(port));
    }
  }

  /** Makes a port's admission control count a forecast until it expires. */
  public void applyForecast(Outlook forecast) {
    getPortEntry(forecast.port()).updateConditions(forecast);
    context.at(forecast.untilNs(), () -> onRelease.accept(forecast.port()));
  }

  /** Makes a port's admission control count a forecast delay until it expires or is replaced. */
  public void applyDelayForecast(DelayMessage.DelayOutlook forecast) {
    PortEntry portEntry = getPortEntry(forecast.port());
    portEntry.setDelayForecast(forecast);
    scheduleIf(
        forecast.untilNs(),
        () -> forecast.equals(portEntry.delayForecast),
        () -> portEntry.setDelayForecast(null));
  }

  public void installEntry(Reservation reservation, Port port) {
    TunnelId tunnel = reservation.getTunnelId();
    LocalRouter.InstalledReservation previousEntry = router.findEntry(tunnel);
    if (previousEntry == null) {
      scheduleRemoval(reservation);
    } else if (!previousEntry.port().equals(port)) {
      commitReservation(previousEntry.port(), tunnel, null);
    }
    commitReservation(port, tunnel, reservation);
    router.installEntry(new LocalRouter.InstalledReservation(reservation, port), context.cause());
  }

  /** Lowers a reservation's rate ahead of the resignaling, and of the next measurement. */
  public void reduceEntry(Message.Reduced reduction) {
    LocalRouter.InstalledReservation entry = router.findEntry(reduction.getTunnelId());
    if (entry != null && entry.reservation().version() == reduction.version()) {
      Reservation old = entry.reservation();
      double mbps =
          old.flowSpec().variableRate() ? reduction.mbps() : Math.min(old.mbps(), reduction.mbps());
      getPortEntry(entry.port()).reducedNs.put(reduction.getTunnelId(), context.nowNs());
      installEntry(old.withRate(mbps, reduction.growthShare()), entry.port());
    }
  }

  /** Removes a tunnel's forwarding entry if its version is below {@code version}. */
  public void removeEntry(TunnelId tunnel, long version) {
    LocalRouter.InstalledReservation entry = router.findEntry(tunnel);
    if (entry != null && entry.reservation().version() < version) {
      commitReservation(entry.port(), tunnel, null);
      router.removeEntry(tunnel, context.cause());
    }
  }

  private void scheduleRemoval(Reservation reservation) {
    TunnelId tunnel = reservation.getTunnelId();
    context.at(reservation.flowSpec().endNs(), () -> removeEntry(tunnel, Long.MAX_VALUE));
  }

  private void commitReservation(Port port, TunnelId tunnel, @Nullable Reservation reservation) {
    PortAdmissionControl admission = getAdmissionControl(port);
    admission.commitReservation(tunnel, reservation);
    router.getPortState(port).alarmThresholdMbps = admission.computeAlarmMbps();
    onRelease.accept(port);
  }

  /** Frees the bandwidth that a port holds for a tunnel's unconfirmed reservation. */
  public void releaseHold(Port port, TunnelId tunnel) {
    getAdmissionControl(port).holdReservation(tunnel, null);
    onRelease.accept(port);
  }

  /** A port's admission control, and the inputs with which it was last updated. */
  private final class PortEntry {
    private final Port port;
    private final PortAdmissionControl admission;
    private final OverloadMargin margin = new OverloadMargin();

    /** When each reservation was reduced that has not been measured since. */
    private final Map<TunnelId, Long> reducedNs = new HashMap<>();

    private long overloadCounterTimeNs = -1;
    private LinkProperties properties;
    private long counterTimeNs;
    private @Nullable Outlook forecast;
    private DelayMessage.@Nullable DelayOutlook delayForecast;

    PortEntry(Port port) {
      this.port = port;
      properties = router.getLinkProperties(port);
      counterTimeNs = southbound.getCounters(port).timeNs();
      admission = new PortAdmissionControl(port, createConditions());
    }

    void refreshIfStale() {
      if (forecast != null && forecast.untilNs() <= context.nowNs()) {
        updateConditions(null);
      } else if (counterTimeNs != southbound.getCounters(port).timeNs()
          || !properties.equals(router.getLinkProperties(port))) {
        updateConditions(forecast);
      }
      admission.setOverloadMargin(margin.getMarginMbps(context.nowNs()));
    }

    void setDelayForecast(DelayMessage.@Nullable DelayOutlook newForecast) {
      delayForecast = newForecast;
      updateConditions(forecast);
      onRelease.accept(port);
    }

    void updateConditions(@Nullable Outlook newForecast) {
      forecast = newForecast;
      properties = router.getLinkProperties(port);
      counterTimeNs = southbound.getCounters(port).timeNs();
      reducedNs.values().removeIf(timeNs -> timeNs < counterTimeNs);
      admission.updateConditions(createConditions());
      router.getPortState(port).alarmThresholdMbps = admission.computeAlarmMbps();
    }

    private PortAdmissionControl.Conditions createConditions() {
      double backgroundMbps = southbound.getCounters(port).backgroundMbps();
      DemandForecast background = DemandForecast.ofConstant(backgroundMbps);
      Map<String, DemandForecast> demands = new HashMap<>();
      LinkProperties link =
          delayForecast == null ? properties : properties.withMinDelay(delayForecast.delayMs());
      if (forecast != null) {
        background = forecast.background();
        forecast.customers().forEach(entry -> demands.put(entry.customer(), entry.demand()));
        link = link.withMinDelay(forecast.linkDelayMs());
      }
      return new PortAdmissionControl.Conditions(
          link,
          topology.headroom(port, link.capacityMbps(), southbound.getBuffer(port)),
          backgroundMbps,
          Math.max(backgroundMbps, background.peakMbps()),
          southbound.getCounters(port).backgroundChangeCount() >= MIN_CHANGES_FOR_VARIABLE,
          reservation -> createLoad(reservation, demands.get(reservation.getCustomer())));
    }

    private ReservedLoad createLoad(Reservation reservation, @Nullable DemandForecast demand) {
      // The last measured rate applies if it is variable and newer than the reservation's.
      boolean isMeasured =
          reservation.flowSpec().variableRate()
              && reservation.version() < southbound.getCounters(port).timeNs()
              && (reducedNs.isEmpty() || !reducedNs.containsKey(reservation.getTunnelId()));
      double measuredMbps =
          isMeasured
              ? southbound.getLabelRateMbps(reservation.getCustomer(), reservation.label())
              : Double.NaN;
      double mbps = Double.isNaN(measuredMbps) ? reservation.mbps() : measuredMbps;
      double share = reservation.growthShare();
      return demand == null
          ? ReservedLoad.of(reservation, mbps)
          : new ReservedLoad(
              reservation,
              mbps,
              Math.max(mbps, share * demand.peakMbps()),
              share * demand.surgeMbps());
    }
  }
}
