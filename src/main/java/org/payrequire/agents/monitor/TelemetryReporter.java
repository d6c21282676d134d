package org.payrequire.agents.monitor;

import static org.payrequire.routing.MeasurementRounding.roundRate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.CustomerRateSample;
import org.payrequire.agents.Message.Counts;
import org.payrequire.agents.RouteShare;
import org.payrequire.agents.ServiceNames;
import org.payrequire.control.IngressPolicy;
import org.payrequire.market.ServiceContract;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.TunnelId;

/** Sends a router's counters to the predictor: one report per slot, unless it equals the last. */
final class TelemetryReporter extends AgentComponent {
  /** While traffic varies, full reports at this interval repair losses and predictor restarts. */
  private static final int REFRESH_INTERVAL_SLOTS = 12;

  private final long slotNs = config.slotNs();
  private final Map<String, ReportedRoutes> reportedRoutes = new HashMap<>();
  private final PortLoadSampler portSampler = new PortLoadSampler(this);
  private Counts lastReport = new Counts(routerId, List.of(), List.of());
  private long scheduledSlot;
  private long reportedSlot;
  private long refreshSlot;
  private boolean hasVaried;

  /** A customer's routes as last reported, and the inputs from which they were listed. */
  private record ReportedRoutes(
      List<RouteShare> routes, IngressPolicy policy, double admittedShare, long entryChangeCount) {}

  TelemetryReporter(AgentComponent owner) {
    super(owner);
  }

  /** Schedules a report for the end of the current slot. */
  void scheduleReport() {
    scheduleReport(Math.max(1, (context.nowNs() + slotNs - 1) / slotNs));
  }

  private void scheduleReport(long slot) {
    if (slot <= scheduledSlot) {
      return;
    }
    if (context.directory().all(ServiceNames.PREDICTOR).isEmpty()) {
      scheduledSlot = Long.MAX_VALUE; // Skips the directory lookup at later measurements.
    } else {
      scheduledSlot = slot;
      context.at(slot * slotNs + config.getReportOffsetNs(), this::sendReport);
    }
  }

  private void sendReport() {
    long slot = context.nowNs() / slotNs;
    if (slot == reportedSlot) {
      return;
    }
    reportedSlot = slot;
    boolean isRefresh = hasVaried && slot % REFRESH_INTERVAL_SLOTS == 0;
    if (isRefresh) {
      reportedRoutes.clear();
    }
    Counts report = new Counts(routerId, sampleCustomers(), portSampler.samplePorts());
    boolean hasChanged = !report.equals(lastReport);
    if (isRefresh || hasChanged) {
      hasVaried |= !report.customers().isEmpty() || !lastReport.links().isEmpty();
      lastReport = report;
      context.send(context.directory().all(ServiceNames.PREDICTOR).get(0), report);
    }
    if (hasVaried && refreshSlot <= slot && (hasChanged || !report.customers().isEmpty())) {
      refreshSlot = (slot / REFRESH_INTERVAL_SLOTS + 1) * REFRESH_INTERVAL_SLOTS;
      context.at(refreshSlot * slotNs + config.getReportOffsetNs(), this::sendReport);
    }
    if (!report.customers().isEmpty()
        || report.links().stream().anyMatch(link -> link.limitMbps() != null)) {
      // Ceilings depend on routes and reservations, which may change without a measurement.
      scheduleReport(slot + 1);
    }
  }

  private List<CustomerRateSample> sampleCustomers() {
    List<CustomerRateSample> samples = new ArrayList<>();
    for (ServiceContract contract : router.getContracts().values()) {
      String customer = contract.getCustomer();
      double mbps =
          contract.flowSpec().variableRate() ? southbound.getDemandMbps(customer) : Double.NaN;
      if (!Double.isNaN(mbps)) {
        IngressPolicy policy = southbound.getIngressPolicy(customer);
        List<RouteShare> routes = findChangedRoutes(customer, policy, mbps);
        Double limitMbps =
            Double.isFinite(policy.limitMbps()) ? roundRate(policy.limitMbps()) : null;
        samples.add(new CustomerRateSample(customer, roundRate(mbps), routes, limitMbps));
      }
    }
    return samples;
  }

  /** Returns a customer's routes, or null if they are those of the last report. */
  private @Nullable List<RouteShare> findChangedRoutes(
      String customer, IngressPolicy policy, double demandMbps) {
    double admittedShare = demandMbps > policy.limitMbps() ? policy.limitMbps() / demandMbps : 1;
    long changeCount = router.getEntryChangeCount();
    ReportedRoutes last = reportedRoutes.get(customer);
    if (last != null
        && last.entryChangeCount == changeCount
        && last.admittedShare == admittedShare
        && last.policy.equals(policy)) {
      return null;
    }
    List<RouteShare> routes = listRoutes(customer, policy, admittedShare);
    reportedRoutes.put(customer, new ReportedRoutes(routes, policy, admittedShare, changeCount));
    return last != null && routes.equals(last.routes) ? null : routes;
  }

  private List<RouteShare> listRoutes(String customer, IngressPolicy policy, double admittedShare) {
    List<RouteShare> routes = new ArrayList<>(policy.shares().size());
    policy
        .shares()
        .forEach(
            (label, share) -> {
              Reservation reservation = router.findReservation(new TunnelId(customer, label));
              if (reservation != null) {
                routes.add(new RouteShare(reservation.route(), admittedShare * share));
              }
            });
    return routes;
  }
}
