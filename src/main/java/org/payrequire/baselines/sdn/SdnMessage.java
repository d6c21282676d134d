package org.payrequire.baselines.sdn;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.payrequire.control.RouterInterface.ForwardingEntry;
import org.payrequire.platform.AnnotatedContent;
import org.payrequire.platform.FipaHeader;
import org.payrequire.platform.Performative;
import org.payrequire.platform.Protocol;
import org.payrequire.routing.FlowSpec;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.Port;
import org.payrequire.routing.Site;
import org.payrequire.routing.TunnelId;

/**
 * The messages between the controller and the routers. An <em>epoch</em> is the time at which the
 * controller started. A <em>version</em> orders the messages of one {@link DeltaSender}.
 */
sealed interface SdnMessage extends AnnotatedContent {
  /** Returns the router that sends or receives the message. */
  Site router();

  /** Restarted controller to a router: obey only this epoch, and report all state. */
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.SUBSCRIBE)
  record SyncRequest(Site router, long epoch) implements SdnMessage {
    @Override
    public String conversation() {
      return "sync/" + router + "/" + epoch;
    }
  }

  /**
   * Router to the controller: what has changed since its last acknowledged report.
   *
   * @param tables the router's tables, after a restart of either side
   */
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
  record RouterReport(
      Site router,
      long epoch,
      long version,
      List<PortStatus> ports,
      List<FlowRequest> requests,
      List<DemandSample> demands,
      @Nullable TableSnapshot tables)
      implements SdnMessage {
    @Override
    public String conversation() {
      return "report/" + router + "/" + version;
    }
  }

  /** Controller to a router: all unacknowledged changes to its tables, to be applied at once. */
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.REQUEST)
  record TableUpdate(
      Site router,
      long epoch,
      long version,
      List<TunnelId> removals,
      List<LabelEntry> entries,
      List<IngressRule> rules)
      implements SdnMessage {
    @Override
    public String conversation() {
      return "tables/" + router + "/" + version;
    }
  }

  /** Acknowledges a {@link RouterReport} or a {@link TableUpdate}, and all earlier ones. */
  record VersionAck(Site router, String conversation, Protocol protocol, long version)
      implements SdnMessage {
    static VersionAck of(SdnMessage message, long version) {
      return new VersionAck(message.router(), message.conversation(), message.protocol(), version);
    }

    @Override
    public Performative performative() {
      return Performative.CONFIRM;
    }
  }

  /** A port's properties and the load that belongs to no customer. */
  record PortStatus(Port port, LinkProperties properties, double backgroundMbps) {}

  /** A customer that has arrived at its ingress router, and its rate. */
  record FlowRequest(FlowSpec flow, double mbps) {}

  /** A new measurement of a variable rate. */
  record DemandSample(String customer, double mbps) {}

  /** All entries and rules of a router. */
  record TableSnapshot(List<LabelEntry> entries, List<IngressRule> rules) {}

  /** A forwarding entry, which the router removes by itself at {@code endNs}. */
  record LabelEntry(ForwardingEntry forwarding, Site ingress, long endNs) {
    TunnelId toKey() {
      return new TunnelId(forwarding.customer(), forwarding.label());
    }
  }
}
