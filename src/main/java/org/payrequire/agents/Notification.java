package org.payrequire.agents;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.payrequire.platform.AnnotatedContent;
import org.payrequire.platform.FipaHeader;
import org.payrequire.platform.Performative;
import org.payrequire.platform.Post;
import org.payrequire.platform.Protocol;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.routing.Site;

/**
 * The messages that let waiting customers retry without polling. A record's name is its {@code
 * type} in a run's message log.
 */
public sealed interface Notification extends AnnotatedContent {
  /** Trader to a router: send a {@link LinkUpdate} when a port improves on one of these states. */
  @JsonTypeName("Subscribe")
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.SUBSCRIBE)
  record Subscribe(String conversation, List<LinkState> links) implements Notification {}

  /**
   * Trader to the owner of a port: have reservations rerouted to free {@code mbps} for an auction
   * in which {@code forCustomer} bids. The reply is a {@link Message.Room}.
   */
  @JsonTypeName("ClearanceRequest")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.REQUEST)
  record ClearanceRequest(String conversation, Port port, double mbps, String forCustomer)
      implements Notification {
    /** The maximum length of a chain of reservations that is rerouted. */
    public static final int DEPTH = 2;
  }

  /** Owner of ports to a head end or a trader: link states that may have improved. */
  @JsonTypeName("LinkUpdate")
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
  record LinkUpdate(Site router, List<LinkState> links) implements Notification {
    @Override
    public String conversation() {
      return "update/" + router;
    }
  }

  /** Trader to all head ends: the state of demand has changed. */
  @JsonTypeName("DemandNotice")
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
  record DemandNotice(NetworkDemandState state, int refusedCount, int soldCount)
      implements Notification {
    @Override
    public String conversation() {
      return "demand";
    }
  }

  /** Head end to the owner of a port: a tunnel that could not leave it now has another route. */
  @JsonTypeName("MoveOffer")
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
  record MoveOffer(String conversation, String customer, int label, Port port)
      implements Notification, TunnelMessage {}

  /** Owner of a port to its subscribers: a negotiation for this port may now succeed. */
  @JsonTypeName("RerouteOpportunity")
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
  record RerouteOpportunity(String conversation, Port port) implements Notification {}

  /** To a customer agent: {@code customer} should ask again; if null, every refused customer. */
  @JsonTypeName("RetryInvitation")
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
  record RetryInvitation(String conversation, @Nullable String customer) implements Notification {
    /** Names the conversation after the customer, or after the sender if it invites all. */
    public static RetryInvitation create(Post sender, @Nullable String customer) {
      return new RetryInvitation(
          "retry/" + (customer == null ? sender.self() : customer) + "/" + sender.nowNs(),
          customer);
    }
  }
}
