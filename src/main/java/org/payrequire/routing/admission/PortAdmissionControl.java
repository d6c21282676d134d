package org.payrequire.routing.admission;

import static org.payrequire.routing.MeasurementRounding.roundRate;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.payrequire.routing.AdmissionMode;
import org.payrequire.routing.HeadroomTable;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.TunnelId;
import org.payrequire.units.Grade;
import org.payrequire.units.Measures;

/**
 * Admission control for one port: accounts for its reservations and background traffic, and
 * computes the residual bandwidth, the safety margins and the overload.
 */
public final class PortAdmissionControl {
  /** The growth margin, as a share of the variable-rate load. */
  private static final double GROWTH_MARGIN_SHARE = 0.2;

  /** Rerouting begins when the free bandwidth is less than this share of the variable-rate load. */
  private static final double ALARM_GROWTH_SHARE = 0.1;

  /** Rerouting also begins when the free bandwidth is less than this share of the surge margin. */
  private static final double ALARM_SURGE_SHARE = 0.6;

  /** Higher levels save only microseconds of queueing, which is no reason to preempt. */
  private static final int MAX_PREEMPTION_LEVEL = 14;

  /** Keeps rounding errors from overloading a link that is exactly full. */
  private static final double ROUNDING_TOLERANCE = 1 + 1e-9;

  private final Port port;
  private final Map<TunnelId, Entry> entries = new LinkedHashMap<>();
  private final int[] countByLevel = new int[HeadroomTable.LEVEL_COUNT];
  private final Set<Entry> standbyEntries = new LinkedHashSet<>();
  private Conditions conditions;
  private double constantRateMbps;
  private double variableRateMbps;
  private double surgeSquareSum;
  private double overloadMarginMbps;

  /**
   * The port's state as of one measurement.
   *
   * @param backgroundMbps the measured traffic that has no contract
   * @param backgroundPeakMbps the maximum of its measured and forecast rates
   * @param loadFunction returns a reservation's current load
   */
  public record Conditions(
      LinkProperties properties,
      HeadroomTable headroom,
      double backgroundMbps,
      double backgroundPeakMbps,
      boolean backgroundVaries,
      Function<Reservation, ReservedLoad> loadFunction) {}

  public PortAdmissionControl(Port port, Conditions conditions) {
    this.port = port;
    this.conditions = conditions;
  }

  public Port getPort() {
    return port;
  }

  public LinkProperties getLinkProperties() {
    return conditions.properties;
  }

  /** Replaces the conditions and recomputes all totals. */
  public void updateConditions(Conditions latest) {
    conditions = latest;
    constantRateMbps = 0;
    variableRateMbps = 0;
    surgeSquareSum = 0;
    Arrays.fill(countByLevel, 0);
    entries.values().forEach(this::accumulateEntry);
  }

  /** Holds bandwidth for a reservation that is not confirmed yet; null releases it. */
  public void holdReservation(TunnelId tunnel, @Nullable Reservation reservation) {
    Entry entry = subtractEntry(tunnel);
    entry.held = reservation;
    storeEntry(tunnel, entry);
  }

  /** Commits the reservation whose forwarding entry uses this port; null removes it. */
  public void commitReservation(TunnelId tunnel, @Nullable Reservation reservation) {
    Entry entry = subtractEntry(tunnel);
    entry.committed = reservation;
    storeEntry(tunnel, entry);
  }

  /** Returns whether the tunnel has a committed reservation here that covers this one. */
  public boolean isCarrying(Reservation reservation) {
    Entry entry = entries.get(reservation.getTunnelId());
    return entry != null
        && entry.committed != null
        && !isSharing(entry.committed)
        && entry.committed.level() >= reservation.level()
        && ROUNDING_TOLERANCE * entry.committed.getGuaranteedMbps()
            >= reservation.getGuaranteedMbps();
  }

  /** Returns whether a reservation is a standby for one that is still committed here. */
  private boolean isSharing(Reservation reservation) {
    return reservation.replaces() != null && sumCommittedMbps(reservation.replaces()) > 0;
  }

  private double sumCommittedMbps(List<TunnelId> tunnels) {
    return tunnels.stream()
        .map(entries::get)
        .mapToDouble(entry -> entry == null || entry.committed == null ? 0 : entry.mbps)
        .sum();
  }

  /** Returns the bandwidth that standby reservations share with those that they replace. */
  private double computeSharedMbps() {
    Map<List<TunnelId>, Double> standbyMbps = new LinkedHashMap<>();
    standbyEntries.forEach(
        entry -> standbyMbps.merge(entry.getReplaced(), entry.mbps, Double::sum));
    return standbyMbps.entrySet().stream()
        .mapToDouble(swap -> Math.min(swap.getValue(), sumCommittedMbps(swap.getKey())))
        .sum();
  }

  /** Returns the load that a held reservation adds to its tunnel's committed one. */
  public double getAddedMbps(Reservation reservation) {
    Entry entry = entries.get(reservation.getTunnelId());
    if (entry == null) {
      return 0;
    }
    return entry.mbps
        - (entry.committed == null ? 0 : conditions.loadFunction.apply(entry.committed).peakMbps());
  }

  /** Returns the loads of the committed reservations, without those that share another's. */
  public List<ReservedLoad> getCommittedLoads() {
    return entries.values().stream()
        .map(entry -> entry.committed)
        .filter(Objects::nonNull)
        .filter(reservation -> !isSharing(reservation))
        .map(conditions.loadFunction)
        .toList();
  }

  /** Returns the link's measures when it is loaded to the limit of headroom {@code level}. */
  public Measures getWorstCaseMeasures(int level) {
    return getLinkProperties().combineWithQueue(conditions.headroom.getWorstCaseMeasures(level));
  }

  /** Returns by how much the load fails the admission test of {@code mode}; positive if it does. */
  public double computeExcessMbps(AdmissionMode mode) {
    return getLoadMbps()
        + (mode == AdmissionMode.WITH_GROWTH_MARGIN ? computeGrowthMbps() : computeWithheldMbps())
        - getLimitMbps(findHighestLevel());
  }

  /** Returns the load to reroute. The {@link OverloadMargin} binds only new reservations. */
  public double getRerouteExcessMbps() {
    return getLoadMbps() - getLimitMbps(findHighestLevel());
  }

  /** Returns whether the port is so full that a preemption would noticeably help the others. */
  public boolean justifiesPreemption() {
    return getLoadMbps() > getLimitMbps(Math.min(findHighestLevel(), MAX_PREEMPTION_LEVEL));
  }

  public void setOverloadMargin(double mbps) {
    overloadMarginMbps = mbps;
  }

  /** Returns the bandwidth that no new or limited reservation may take. */
  double computeWithheldMbps() {
    return Math.min(overloadMarginMbps, computeGrowthMbps());
  }

  /** Returns the load above which rerouting should begin; infinite without reservations. */
  public double computeAlarmMbps() {
    return entries.isEmpty() ? Double.POSITIVE_INFINITY : computeAlarmMbps(findHighestLevel());
  }

  private double computeAlarmMbps(int level) {
    double fixedMbps = getLoadMbps() - getVariableLoadMbps();
    double freeMbps = getLimitMbps(level) - fixedMbps;
    return fixedMbps
        + Math.min(
            freeMbps - ALARM_SURGE_SHARE * computeSurgeMbps(), freeMbps / (1 + ALARM_GROWTH_SHARE));
  }

  /** Returns whether the committed and background load exceeds the alarm threshold. */
  public boolean isAboveAlarmThreshold() {
    List<ReservedLoad> loads = getCommittedLoads();
    double mbps =
        conditions.backgroundPeakMbps + loads.stream().mapToDouble(ReservedLoad::peakMbps).sum();
    return !loads.isEmpty() && mbps > computeAlarmMbps(findHighestLevel(loads));
  }

  /** Returns by how much the measured load exceeds the limit that keeps every SLA safe. */
  public double getOverloadMbps() {
    List<ReservedLoad> loads = getCommittedLoads();
    return computeMeasuredMbps(loads) - getLimitMbps(findHighestLevel(loads));
  }

  /** Returns the measured load of the background traffic and {@code loads}. */
  double computeMeasuredMbps(List<ReservedLoad> loads) {
    return conditions.backgroundMbps + loads.stream().mapToDouble(ReservedLoad::measuredMbps).sum();
  }

  /** Returns the measures of the link when it is offered {@code mbps}. */
  Measures computeMeasures(double mbps) {
    return getLinkProperties().combineWithQueue(conditions.headroom.estimateMeasures(mbps));
  }

  public double getLoadMbps() {
    double sharedMbps = standbyEntries.isEmpty() ? 0 : computeSharedMbps();
    return conditions.backgroundPeakMbps + constantRateMbps + variableRateMbps - sharedMbps;
  }

  /** Returns the port's advertisement, with the monitor's {@code linkGrade}. */
  public LinkState getLinkState(Grade linkGrade) {
    return new LinkState(
        port,
        getLinkProperties(),
        roundRate(getLoadMbps()),
        roundRate(-computeExcessMbps(AdmissionMode.AVAILABLE_BANDWIDTH)),
        roundRate(computeGrowthMbps() - computeWithheldMbps()),
        roundRate(conditions.backgroundMbps),
        linkGrade);
  }

  private double computeGrowthMbps() {
    return Math.max(GROWTH_MARGIN_SHARE * getVariableLoadMbps(), computeSurgeMbps());
  }

  /** Returns the root sum of squares of the surge margins, which are assumed independent. */
  private double computeSurgeMbps() {
    return Math.sqrt(Math.max(0, surgeSquareSum));
  }

  private double getVariableLoadMbps() {
    return variableRateMbps + (conditions.backgroundVaries ? conditions.backgroundPeakMbps : 0);
  }

  private double getLimitMbps(int level) {
    return ROUNDING_TOLERANCE * conditions.headroom.getLimitMbps(level);
  }

  private static int findHighestLevel(List<ReservedLoad> loads) {
    return loads.stream().mapToInt(load -> load.reservation().level()).max().orElse(0);
  }

  private int findHighestLevel() {
    int level = countByLevel.length - 1;
    while (level > 0 && countByLevel[level] == 0) {
      level--;
    }
    return level;
  }

  private Entry subtractEntry(TunnelId tunnel) {
    Entry entry = entries.get(tunnel);
    if (entry == null) {
      return new Entry();
    }
    addToTotals(entry, -1);
    return entry;
  }

  private void storeEntry(TunnelId tunnel, Entry entry) {
    if (entry.getReplaced().isEmpty()) {
      standbyEntries.remove(entry);
    } else {
      standbyEntries.add(entry);
    }
    if (entry.held == null && entry.committed == null) {
      entries.remove(tunnel);
    } else {
      entries.put(tunnel, entry);
      accumulateEntry(entry);
    }
  }

  private void accumulateEntry(Entry entry) {
    entry.mbps = 0;
    entry.surgeMbps = 0;
    entry.level = 0;
    mergeReservation(entry, entry.held);
    mergeReservation(entry, entry.committed);
    addToTotals(entry, 1);
  }

  private void mergeReservation(Entry entry, @Nullable Reservation reservation) {
    if (reservation != null) {
      ReservedLoad load = conditions.loadFunction.apply(reservation);
      entry.mbps = Math.max(entry.mbps, load.peakMbps());
      entry.surgeMbps = load.surgeMbps();
      entry.level = Math.max(entry.level, reservation.level());
      entry.variableRate = reservation.flowSpec().variableRate() && !reservation.isRateLimited();
    }
  }

  private void addToTotals(Entry entry, int sign) {
    countByLevel[entry.level] += sign;
    surgeSquareSum += sign * entry.surgeMbps * entry.surgeMbps;
    if (entry.variableRate) {
      variableRateMbps += sign * entry.mbps;
    } else {
      constantRateMbps += sign * entry.mbps;
    }
  }

  /** One tunnel's reservations, which share their bandwidth during make-before-break. */
  private static final class Entry {
    private @Nullable Reservation committed;
    private @Nullable Reservation held;
    private double mbps;
    private double surgeMbps;
    private int level;
    private boolean variableRate;

    /** Returns the tunnels that it replaces if its latest reservation is a standby. */
    List<TunnelId> getReplaced() {
      Reservation latest = held == null ? committed : held;
      return latest == null || latest.replaces() == null ? List.of() : latest.replaces();
    }
  }
}
