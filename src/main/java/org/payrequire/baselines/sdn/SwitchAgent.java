package org.payrequire.baselines.sdn;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.payrequire.agents.LocalRouter;
import org.payrequire.baselines.IngressCustomers;
import org.payrequire.baselines.sdn.SdnMessage.DemandSample;
import org.payrequire.baselines.sdn.SdnMessage.FlowRequest;
import org.payrequire.baselines.sdn.SdnMessage.LabelEntry;
import org.payrequire.baselines.sdn.SdnMessage.PortStatus;
import org.payrequire.baselines.sdn.SdnMessage.RouterReport;
import org.payrequire.baselines.sdn.SdnMessage.SyncRequest;
import org.payrequire.baselines.sdn.SdnMessage.TableSnapshot;
import org.payrequire.baselines.sdn.SdnMessage.TableUpdate;
import org.payrequire.baselines.sdn.SdnMessage.VersionAck;
import org.payrequire.control.RouterInterface;
import org.payrequire.platform.Address;
import org.payrequire.platform.Mail;
import org.payrequire.platform.Post;
import org.payrequire.platform.Role;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.FlowSpec;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.MeasurementRounding;
import org.payrequire.routing.Port;
import org.payrequire.routing.TunnelId;
import org.payrequire.traffic.Customer;

/**
 * A router's agent. It reports its ports and its customers' demands when they change, and applies
 * the controller's updates. It decides nothing, so without the controller its tables stay as they
 * are.
 */
final class SwitchAgent implements Role {
  /** A smaller change of a port's background load is not reported. */
  private static final double MIN_BACKGROUND_CHANGE_MBPS = 0.01;

  private final Post post;
  private final LocalRouter localRouter;
  private final RouterInterface router;
  private final Atlas atlas;
  private final List<Port> ports;
  private final List<Customer> customers;
  private final SwitchTables tables;
  private final DeltaSender reports;
  private final Map<Port, PortStatus> reportedPorts = new HashMap<>();

  /** By name, the active customers with their last reported rates. */
  private final Map<String, FlowRequest> requests = new LinkedHashMap<>();

  private final Set<Long> expiryTimesNs = new HashSet<>();

  SwitchAgent(
      Post post,
      LocalRouter localRouter,
      Atlas atlas,
      List<Customer> customers,
      SwitchTables tables) {
    this.post = post;
    this.localRouter = localRouter;
    this.atlas = atlas;
    this.customers = customers;
    this.tables = tables;
    router = localRouter.getSouthbound();
    ports = atlas.leaving(router.getRouterId());
    reports = new DeltaSender(post, atlas.getRoundTripBoundNs());
  }

  @Override
  public void start() {
    removeExpiredState();
    tables.entries.values().forEach(entry -> scheduleExpiry(entry.endNs()));
    if (post.nowNs() == 0) {
      ports.forEach(port -> reportedPorts.put(port, new PortStatus(port, port.wire(), 0)));
    }
    if (tables.epoch > 0) {
      reportTables();
    }
    // A rule or a report that precedes this instant's timers must find the active customers.
    Map<Long, List<Customer>> arrivals = IngressCustomers.groupByArrival(customers, post.nowNs());
    addRequests(Objects.requireNonNullElse(arrivals.put(post.nowNs(), List.of()), List.of()));
    arrivals.forEach((timeNs, arrived) -> post.at(timeNs, () -> reportArrivals(arrived)));
  }

  @Override
  public void routerMeasured() {
    requests.replaceAll((customer, request) -> sampleDemand(request));
    sendReport();
  }

  /** A monitor that has restarted may have changed an estimate without a new measurement. */
  @Override
  public void stepEnded() {
    sendReport();
  }

  @Override
  public void receive(Mail mail) {
    if (mail.content() instanceof VersionAck ack) {
      reports.handleAck(ack.version());
    } else if (mail.content() instanceof SyncRequest request && request.epoch() >= tables.epoch) {
      synchronize(request.epoch());
    } else if (mail.content() instanceof TableUpdate update && update.epoch() == tables.epoch) {
      if (update.version() > tables.appliedVersion) {
        applyUpdate(update);
      }
      post.send(mail.from(), VersionAck.of(update, update.version()));
    }
  }

  private void reportArrivals(List<Customer> arrived) {
    addRequests(arrived);
    sendReport();
  }

  private void addRequests(List<Customer> arrived) {
    for (Customer customer : arrived) {
      FlowSpec spec = FlowSpec.of(customer, atlas);
      FlowRequest request =
          new FlowRequest(spec, IngressCustomers.readDemandMbps(customer, router));
      requests.put(customer.name(), request);
      reports.putValue(spec, request);
      scheduleExpiry(spec.endNs());
    }
  }

  private FlowRequest sampleDemand(FlowRequest request) {
    String customer = request.flow().customer();
    double mbps = MeasurementRounding.roundRate(router.getDemandMbps(customer));
    if (!request.flow().variableRate() || Double.isNaN(mbps) || mbps == request.mbps()) {
      return request;
    }
    reports.putValue(customer, new DemandSample(customer, mbps));
    return new FlowRequest(request.flow(), mbps);
  }

  private void samplePort(Port port) {
    LinkProperties properties = localRouter.getLinkProperties(port);
    double backgroundMbps =
        MeasurementRounding.roundRate(router.getCounters(port).backgroundMbps());
    PortStatus reported = reportedPorts.get(port);
    if (reported == null
        || !reported.properties().equals(properties)
        || Math.abs(reported.backgroundMbps() - backgroundMbps) >= MIN_BACKGROUND_CHANGE_MBPS) {
      PortStatus status = new PortStatus(port, properties, backgroundMbps);
      reportedPorts.put(port, status);
      reports.putValue(port, status);
    }
  }

  private void synchronize(long epoch) {
    tables.epoch = epoch;
    reportedPorts.clear();
    requests.values().forEach(request -> reports.putValue(request.flow(), request));
    reportTables();
    sendReport();
  }

  private void reportTables() {
    reports.putValue(
        router.getRouterId(),
        new TableSnapshot(
            List.copyOf(tables.entries.values()), List.copyOf(tables.rules.values())));
  }

  private void sendReport() {
    ports.forEach(this::samplePort);
    Address controller = post.directory().all(SdnControlPlane.CONTROLLER).get(0);
    if (atlas.joins(post.self().router(), controller.router())) {
      reports.sendChanges(controller, this::createReport);
    }
  }

  private RouterReport createReport(long version) {
    return new RouterReport(
        router.getRouterId(),
        tables.epoch,
        version,
        reports.listValues(PortStatus.class),
        reports.listValues(FlowRequest.class),
        reports.listValues(DemandSample.class),
        reports.listValues(TableSnapshot.class).stream().findFirst().orElse(null));
  }

  /** Frees reservations before it raises any, so that no port is oversold in between. */
  private void applyUpdate(TableUpdate update) {
    tables.appliedVersion = update.version();
    update.removals().forEach(this::removeEntry);
    List<LabelEntry> increases = new ArrayList<>();
    for (LabelEntry entry : update.entries()) {
      LabelEntry old = tables.entries.get(entry.toKey());
      if (old != null && !old.forwarding().port().equals(entry.forwarding().port())) {
        removeEntry(entry.toKey());
        increases.add(entry);
      } else if (old != null
          && entry.forwarding().reservedMbps() <= old.forwarding().reservedMbps()) {
        installEntry(entry);
      } else {
        increases.add(entry);
      }
    }
    increases.forEach(this::installEntry);
    for (IngressRule rule : update.rules()) {
      if (requests.containsKey(rule.customer())) {
        tables.rules.put(rule.customer(), rule);
        router.setIngressPolicy(rule.customer(), rule.toPolicy(), post.self().name(), post.cause());
        router.admitCustomer(rule.customer());
      }
    }
  }

  private void installEntry(LabelEntry entry) {
    if (entry.endNs() > post.nowNs() && !entry.equals(tables.entries.put(entry.toKey(), entry))) {
      router.installEntry(entry.forwarding(), post.self().name(), post.cause());
      scheduleExpiry(entry.endNs());
    }
  }

  private void removeEntry(TunnelId key) {
    if (tables.entries.remove(key) != null) {
      router.removeEntry(key.customer(), key.label(), post.self().name(), post.cause());
    }
  }

  private void scheduleExpiry(long endNs) {
    if (expiryTimesNs.add(endNs)) {
      post.at(endNs, this::removeExpiredState);
    }
  }

  private void removeExpiredState() {
    expiryTimesNs.remove(post.nowNs());
    tables.entries.values().stream()
        .filter(entry -> entry.endNs() <= post.nowNs())
        .map(LabelEntry::toKey)
        .toList()
        .forEach(this::removeEntry);
    for (FlowRequest request : List.copyOf(requests.values())) {
      if (request.flow().endNs() <= post.nowNs()) {
        requests.remove(request.flow().customer());
        tables.rules.remove(request.flow().customer());
      }
    }
  }
}
