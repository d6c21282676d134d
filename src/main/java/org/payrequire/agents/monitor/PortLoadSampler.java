package org.payrequire.agents.monitor;

import static org.payrequire.routing.MeasurementRounding.roundRate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.LocalRouter;
import org.payrequire.agents.PortLoadSample;
import org.payrequire.control.RouterInterface;
import org.payrequire.routing.HeadroomTable;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.units.Grade;
import org.payrequire.units.Measures;

/** Creates the {@link PortLoadSample}s of a router's telemetry report. */
final class PortLoadSampler extends AgentComponent {
  /** A port whose SLAs survive this multiple of its capacity needs no rate ceilings. */
  private static final double OVERLOAD_FACTOR = 1.02;

  private final Map<Port, ReservationSummary> summaries = new LinkedHashMap<>();
  private long summarizedChangeCount = -1;

  PortLoadSampler(AgentComponent owner) {
    super(owner);
  }

  /** Returns a sample for each port that has a load or a limit. */
  List<PortLoadSample> samplePorts() {
    if (summarizedChangeCount != router.getEntryChangeCount()) {
      summarizedChangeCount = router.getEntryChangeCount();
      topology.leaving(routerId).forEach(port -> summaries.put(port, new ReservationSummary()));
      for (LocalRouter.InstalledReservation entry : router.getEntries()) {
        Objects.requireNonNull(summaries.get(entry.port())).addReservation(entry.reservation());
      }
    }
    List<PortLoadSample> samples = new ArrayList<>();
    summaries.forEach(
        (port, summary) -> {
          RouterInterface.PortCounters counters = southbound.getCounters(port);
          double backgroundMbps = roundRate(counters.backgroundMbps());
          double constantMbps = roundRate(summary.constantRateMbps);
          Double limitMbps = findLimitMbps(port, summary);
          if (backgroundMbps + constantMbps + counters.cellUsers() > 0 || limitMbps != null) {
            samples.add(
                new PortLoadSample(
                    port, backgroundMbps, constantMbps, counters.cellUsers(), limitMbps));
          }
        });
    return samples;
  }

  /** Returns a port's {@link PortLoadSample#limitMbps}. */
  private @Nullable Double findLimitMbps(Port port, ReservationSummary summary) {
    LinkProperties link = router.getLinkProperties(port);
    if (summary.hasVariableRate && summary.count > 1 && !link.equals(summary.link)) {
      double capacityMbps = link.capacityMbps();
      HeadroomTable headroom = topology.headroom(port, capacityMbps, southbound.getBuffer(port));
      Measures overloaded =
          link.combineWithQueue(headroom.estimateMeasures(OVERLOAD_FACTOR * capacityMbps));
      summary.link = link;
      summary.limitMbps =
          config.slaEvaluator().meetsGrade(overloaded, capacityMbps, summary.maxGrade)
              ? null
              : roundRate(headroom.getLimitMbps(summary.maxLevel));
    }
    return summary.limitMbps;
  }

  /** The totals and maxima of one port's reservations. */
  private static final class ReservationSummary {
    private double constantRateMbps;
    private boolean hasVariableRate;
    private int count;
    private int maxLevel;
    private Grade maxGrade = Grade.ONE;

    /** The properties for which {@link #limitMbps} was computed. */
    private @Nullable LinkProperties link;

    private @Nullable Double limitMbps;

    void addReservation(Reservation reservation) {
      boolean isVariable = reservation.flowSpec().variableRate();
      constantRateMbps += isVariable ? 0 : reservation.mbps();
      hasVariableRate |= isVariable;
      count++;
      maxLevel = Math.max(maxLevel, reservation.level());
      maxGrade = reservation.grade().isAtLeast(maxGrade) ? reservation.grade() : maxGrade;
    }
  }
}
