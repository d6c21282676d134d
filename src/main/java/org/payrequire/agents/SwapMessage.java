package org.payrequire.agents;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.payrequire.platform.AnnotatedContent;
import org.payrequire.platform.FipaHeader;
import org.payrequire.platform.Performative;
import org.payrequire.platform.Protocol;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.TunnelId;

/**
 * The messages of a swap: a two-phase commit in which several contracts change their paths at one
 * instant. A record's name is its {@code type} in a run's message log.
 */
public sealed interface SwapMessage extends AnnotatedContent {
  /** Trader to every router: a query for its link states and its movable tunnels. */
  @JsonTypeName("TunnelQuery")
  @FipaHeader(protocol = Protocol.QUERY, performative = Performative.QUERY_REF)
  record TunnelQuery(String conversation) implements SwapMessage {}

  /**
   * The reply to a {@link TunnelQuery}.
   *
   * @param tunnels the reservations of the router's constant-rate customers that could be swapped
   */
  @JsonTypeName("TunnelReport")
  @FipaHeader(protocol = Protocol.QUERY, performative = Performative.INFORM)
  record TunnelReport(String conversation, List<LinkState> links, List<Reservation> tunnels)
      implements SwapMessage {}

  /**
   * Trader to a head end: set up a standby path for the tunnel with this version.
   *
   * @param replaces all the tunnels of the swap
   * @param deadlineNs when the path must be ready
   * @param abortNs when it is torn down, unless the swap has been committed
   */
  @JsonTypeName("SwapRequest")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.REQUEST)
  record SwapRequest(
      String conversation,
      String customer,
      int label,
      long version,
      List<Port> route,
      List<TunnelId> replaces,
      long deadlineNs,
      long abortNs)
      implements SwapMessage, TunnelMessage {}

  /** Head end to trader: the standby path is installed. */
  @JsonTypeName("SwapReady")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.INFORM)
  record SwapReady(String conversation, String customer) implements SwapMessage {}

  /** Head end to trader: the tunnel has changed, or its standby path was refused. */
  @JsonTypeName("SwapFailure")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.FAILURE)
  record SwapFailure(String conversation, String customer) implements SwapMessage {}

  /** Trader to a head end: all standby paths are ready; switch to them at {@code switchNs}. */
  @JsonTypeName("SwapCommit")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.REQUEST)
  record SwapCommit(String conversation, String customer, long switchNs) implements SwapMessage {}
}
