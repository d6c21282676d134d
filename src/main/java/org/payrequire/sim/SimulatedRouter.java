package org.payrequire.sim;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.payrequire.control.IngressPolicy;
import org.payrequire.control.RouterInterface;
import org.payrequire.dataplane.DataPlane;
import org.payrequire.routing.Port;
import org.payrequire.routing.Site;
import org.payrequire.routing.TunnelId;
import org.payrequire.sim.metering.CustomerFlows;
import org.payrequire.sim.metering.CustomerSession;
import org.payrequire.sim.metering.CustomerSessions;
import org.payrequire.sim.metering.RuleAuditor;
import org.payrequire.sim.network.PortTelemetry;
import org.payrequire.topology.BufferSize;
import org.payrequire.topology.path.ShortestPaths;

/** One router of the simulated network, as a control plane accesses it. */
final class SimulatedRouter implements RouterInterface {
  private final Site site;
  private final CustomerSessions sessions;
  private final DataPlane dataPlane;
  private final PortTelemetry telemetry;
  private final CustomerFlows flows;
  private final RuleAuditor auditor;
  private final Map<TunnelId, ForwardingEntry> entries = new LinkedHashMap<>();

  SimulatedRouter(Site site, PortTelemetry telemetry, CustomerFlows flows, RuleAuditor auditor) {
    this.site = site;
    this.sessions = flows.sessions();
    this.dataPlane = flows.dataPlane();
    this.telemetry = telemetry;
    this.flows = flows;
    this.auditor = auditor;
  }

  @Override
  public Site getRouterId() {
    return site;
  }

  @Override
  public boolean isUp(Port port) {
    return telemetry.isDetectedUp(requireLocalPort(port));
  }

  @Override
  public double getCapacityMbps(Port port) {
    return dataPlane.getNetworkState().getDirection(requireLocalPort(port)).capacity().mbps();
  }

  @Override
  public BufferSize getBuffer(Port port) {
    return dataPlane.getNetworkState().getDirection(requireLocalPort(port)).buffer();
  }

  @Override
  public boolean isMeasured(Port port) {
    return telemetry.getMeasuredPorts().get(requireLocalPort(port));
  }

  @Override
  public PortSample samplePort(Port port) {
    return telemetry.samplePort(requireLocalPort(port));
  }

  @Override
  public PortCounters getCounters(Port port) {
    return telemetry.getCounters(requireLocalPort(port));
  }

  @Override
  public Map<String, String> getRadioCounters(Port port) {
    return telemetry.getRadioCounters(requireLocalPort(port));
  }

  @Override
  public double getDemandMbps(String customer) {
    CustomerSession session = sessions.getSession(customer);
    return session.customer.from() == site.index()
        ? flows.demands().getSampledMbps(session)
        : Double.NaN;
  }

  @Override
  public double getLabelRateMbps(String customer, int label) {
    CustomerSession session = sessions.getSession(customer);
    return entries.containsKey(new TunnelId(customer, label))
        ? flows.demands().getSampledMbps(session, label)
        : Double.NaN;
  }

  @Override
  public void installEntry(ForwardingEntry entry, String agent, long causeMessageId) {
    CustomerSession session = sessions.getSession(entry.customer());
    int port = requireLocalPort(entry.port());
    dataPlane.getForwardingTables().installRule(session.index, entry.label(), port);
    ForwardingEntry oldEntry = entries.put(new TunnelId(entry.customer(), entry.label()), entry);
    auditor.recordChange(session, oldEntry, entry, agent, causeMessageId);
    if (session.customer.from() == site.index()) {
      session.ingressEntries.put(entry.label(), entry);
    }
    flows.routeSession(session);
  }

  @Override
  public void removeEntry(String customer, int label, String agent, long causeMessageId) {
    ForwardingEntry entry = entries.remove(new TunnelId(customer, label));
    if (entry == null) {
      throw new IllegalArgumentException(
          "customer must have an entry for label %s at router %s, but was %s"
              .formatted(label, site, customer));
    }
    CustomerSession session = sessions.getSession(customer);
    dataPlane.getForwardingTables().removeRule(session.index, label, site.index());
    auditor.recordChange(session, entry, null, agent, causeMessageId);
    if (session.customer.from() == site.index()) {
      session.ingressEntries.remove(label);
    }
    flows.routeSession(session);
  }

  @Override
  public Collection<ForwardingEntry> listEntries() {
    return List.copyOf(entries.values());
  }

  @Override
  public void setIngressPolicy(
      String customer, IngressPolicy policy, String agent, long causeMessageId) {
    CustomerSession session = requireLocalSession(customer);
    if (policy.shares().size() > session.customer.maxPaths()) {
      throw new IllegalArgumentException(
          "policy must have at most %s labels for customer %s, but was %s"
              .formatted(session.customer.maxPaths(), customer, policy));
    }
    if (!policy.equals(session.getPolicy())) {
      flows.setPolicy(session, policy);
      auditor.recordPolicy(session, agent, causeMessageId);
    }
  }

  @Override
  public IngressPolicy getIngressPolicy(String customer) {
    return requireLocalSession(customer).getPolicy();
  }

  @Override
  public void admitCustomer(String customer) {
    CustomerSession session = requireLocalSession(customer);
    if (!session.isAdmitted() && sessions.isActive(session)) {
      flows.admitSession(session);
    }
  }

  private CustomerSession requireLocalSession(String customer) {
    CustomerSession session = sessions.getSession(customer);
    if (session.customer.from() != site.index()) {
      throw new IllegalArgumentException(
          "customer must enter at router " + site + ", but was " + customer);
    }
    return session;
  }

  @Override
  public boolean canReach(int router) {
    return dataPlane
            .getForwardingTables()
            .getInstalledRoutes()
            .leastDelay()
            .getDistance(site.index(), router)
        != ShortestPaths.UNREACHABLE;
  }

  @Override
  public long findMaxRouteDelayNs() {
    ShortestPaths routes = dataPlane.getForwardingTables().getInstalledRoutes().leastDelay();
    return IntStream.range(0, dataPlane.getNetworkState().getAdjacency().getRouterCount())
        .mapToLong(router -> routes.getDistance(router, site.index()))
        .filter(delayNs -> delayNs != ShortestPaths.UNREACHABLE)
        .max()
        .orElse(0);
  }

  long countStrayEntries() {
    return entries.values().stream()
        .filter(entry -> auditor.isStray(entry, sessions.getSession(entry.customer())))
        .count();
  }

  private int requireLocalPort(Port port) {
    if (port.from().index() != site.index()) {
      throw new IllegalArgumentException(
          "port must belong to router " + site + ", but was " + port);
    }
    return port.index();
  }
}
