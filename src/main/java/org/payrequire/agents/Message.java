package org.payrequire.agents;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_DEFAULT;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.payrequire.market.Ledger;
import org.payrequire.market.ServiceContract;
import org.payrequire.market.ServiceRequest;
import org.payrequire.platform.AnnotatedContent;
import org.payrequire.platform.FipaHeader;
import org.payrequire.platform.Performative;
import org.payrequire.platform.Protocol;
import org.payrequire.routing.AdmissionMode;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.Site;
import org.payrequire.units.Grade;
import org.payrequire.units.Measures;

/**
 * The content of the messages that the built-in agents exchange, apart from each {@link
 * Notification}. A record's name is its {@code type} in a run's message log. The protocols are
 * described in docs/agents.md.
 */
public sealed interface Message extends AnnotatedContent {
  private static String formatSaleConversation(String customer, long askedNs) {
    return "sale/" + customer + "/" + askedNs;
  }

  /** A message of a sale that carries the offered contract. */
  sealed interface ContractMessage extends Message {
    /** Returns the offered contract. */
    ServiceContract contract();

    @Override
    default String conversation() {
      return formatSaleConversation(contract().getCustomer(), contract().requestedNs());
    }
  }

  /** A message that ends one attempt at a sale. */
  sealed interface SaleResult extends Message {
    /** Returns the customer's name. */
    String customer();

    /** Returns the time of the request, which identifies the attempt. */
    long askedNs();

    @Override
    default String conversation() {
      return formatSaleConversation(customer(), askedNs());
    }
  }

  /** A signaling message that travels hop by hop along a reservation's route. */
  sealed interface ReservationMessage extends Message, TunnelMessage {

    /** Returns the reservation's version. A later version supersedes an earlier one. */
    long version();

    @Override
    default String conversation() {
      return "path/" + customer() + "/" + version();
    }
  }

  /** Customer to traders: the call for proposals, which requests a price. */
  @JsonTypeName("CallForOffers")
  @FipaHeader(protocol = Protocol.CONTRACT_NET, performative = Performative.CFP)
  record CallForOffers(@JsonProperty("ask") ServiceRequest request) implements Message {
    @Override
    public String conversation() {
      return formatSaleConversation(request.flowSpec().customer(), request.requestedNs());
    }
  }

  /**
   * Trader to customer: a proposal.
   *
   * @param route the route for which the price was set; empty if the price depends on none
   */
  @JsonTypeName("Offer")
  @FipaHeader(protocol = Protocol.CONTRACT_NET, performative = Performative.PROPOSE)
  record Offer(@JsonProperty("deal") ServiceContract contract, List<Port> route)
      implements ContractMessage {}

  /**
   * Trader to customer: the trader makes no proposal.
   *
   * @param reason {@code over-budget}, {@code outbid} or {@code no-room}
   */
  @JsonTypeName("NoOffer")
  @FipaHeader(protocol = Protocol.CONTRACT_NET, performative = Performative.REFUSE)
  record NoOffer(String customer, long askedNs, String reason) implements SaleResult {
    public static final String OVER_BUDGET = "over-budget";
    public static final String OUTBID = "outbid";
  }

  /** Customer to trader: accepts an {@link Offer}, whose contract and route it repeats. */
  @JsonTypeName("Accept")
  @FipaHeader(protocol = Protocol.CONTRACT_NET, performative = Performative.ACCEPT_PROPOSAL)
  record Accept(@JsonProperty("deal") ServiceContract contract, List<Port> route)
      implements ContractMessage {}

  /** Customer to trader: rejects an {@link Offer}, because another was better. */
  @JsonTypeName("Reject")
  @FipaHeader(protocol = Protocol.CONTRACT_NET, performative = Performative.REJECT_PROPOSAL)
  record Reject(String customer, long askedNs) implements SaleResult {}

  /** Trader to customer: the path is reserved and the contract is in force. */
  @JsonTypeName("Sold")
  @FipaHeader(protocol = Protocol.CONTRACT_NET, performative = Performative.INFORM)
  record Sold(String customer, long askedNs, Grade grade, BigDecimal price) implements SaleResult {}

  /**
   * Trader to customer: admission control has refused the contract.
   *
   * @param reason the reason in the head end's {@link NoPath}
   */
  @JsonTypeName("NotSold")
  @FipaHeader(protocol = Protocol.CONTRACT_NET, performative = Performative.FAILURE)
  record NotSold(String customer, long askedNs, String reason) implements SaleResult {
    /** The reason if no path would meet the SLA even in an idle network. */
    public static final String SLA_NOT_MET = "no-grade";

    /** The reason if a path would meet the SLA with more residual bandwidth. */
    public static final String INSUFFICIENT_BANDWIDTH = "no-room";
  }

  /**
   * Trader to head end: set up a path for a contract.
   *
   * @param route the route to try first; empty for none
   */
  @JsonTypeName("Provision")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.REQUEST)
  record Provision(@JsonProperty("deal") ServiceContract contract, List<Port> route)
      implements ContractMessage {}

  /** Head end to trader: the path's forwarding entries are installed. */
  @JsonTypeName("Provisioned")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.INFORM)
  record Provisioned(@JsonProperty("deal") ServiceContract contract) implements ContractMessage {}

  /**
   * Head end to trader: path setup has failed.
   *
   * @param reason {@code no-route}, {@code no-grade} or {@code no-room}
   */
  @JsonTypeName("NoPath")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.FAILURE)
  record NoPath(String customer, long askedNs, String reason) implements SaleResult {}

  /** Customer to trader: the contract has ended; bill it, and refund the time of SLA violation. */
  @JsonTypeName("Claim")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.REQUEST)
  record Claim(String customer) implements Message {
    @Override
    public String conversation() {
      return "bill/" + customer;
    }
  }

  /** Trader to customer: the bill, in reply to a {@link Claim}. */
  @JsonTypeName("Statement")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.INFORM)
  record Statement(String customer, Ledger.Bill bill) implements Message {
    @Override
    public String conversation() {
      return new Claim(customer).conversation();
    }
  }

  /**
   * To the next router on the route: a reservation request, like RSVP's Path message. The receiver
   * runs admission control, holds the bandwidth and forwards the request.
   *
   * @param minMbps 0, unless the rate is new on the tunnel's present route. It is then the least
   *     residual bandwidth that the head end could use
   * @param hop the index of the receiver's link in the route
   * @param admissionMode the admission test to apply
   * @param depth the maximum length of a chain of other reservations that may be rerouted
   * @param deadlineNs when the request and its holds expire
   * @param upstreamMeasures the composed measures of the upstream links, each at the highest load
   *     that the reservation's headroom level allows
   */
  @JsonTypeName("Reserve")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.REQUEST)
  record Reserve(
      @JsonProperty("booking") Reservation reservation,
      @JsonInclude(NON_DEFAULT) double minMbps,
      int hop,
      @JsonProperty("effort") AdmissionMode admissionMode,
      int depth,
      long deadlineNs,
      @JsonProperty("so_far") Measures upstreamMeasures)
      implements ReservationMessage {
    @Override
    public String customer() {
      return reservation.getCustomer();
    }

    @Override
    public int label() {
      return reservation.label();
    }

    @Override
    public long version() {
      return reservation.version();
    }
  }

  /**
   * To the previous router: a reservation confirmation, like RSVP's Resv message. The forwarding
   * entries from the sender to the destination are installed.
   *
   * @param linkStates the states of the downstream links that the head end could not assume
   */
  @JsonTypeName("Confirm")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.INFORM)
  record Confirm(
      String customer, int label, long version, @JsonProperty("news") List<LinkState> linkStates)
      implements ReservationMessage {}

  /**
   * To the previous router: a reservation error, like RSVP's PathErr message. The receiver releases
   * its hold.
   *
   * @param port the port whose admission control failed
   * @param linkStates the states of that port and of the upstream links that the head end could not
   *     assume
   */
  @JsonTypeName("Refusal")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.REFUSE)
  record Refusal(
      String customer,
      int label,
      long version,
      Port port,
      RefusalReason reason,
      @JsonProperty("news") List<LinkState> linkStates)
      implements ReservationMessage {}

  /**
   * Head end to a router that is no longer on the path: a teardown, like RSVP's PathTear message.
   *
   * @param rules the forwarding entries to remove
   */
  @JsonTypeName("Release")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.REQUEST)
  record Release(String conversation, List<ObsoleteEntry> rules) implements Message {}

  /** Acknowledges a message, which its sender would otherwise retransmit. */
  @JsonTypeName("Receipt")
  record Receipt(String conversation, Protocol protocol, @JsonProperty("message") long messageId)
      implements Message {
    @Override
    public Performative performative() {
      return Performative.CONFIRM;
    }
  }

  /**
   * Owner of a port to a head end: a request to reroute a customer's reservation off the port.
   *
   * @param mbps the rate to reserve on the new route, to move in a split, or to be limited to
   * @param depth the maximum length of a chain of other reservations that may be rerouted in turn
   * @param deadlineNs when the reroute must have ended
   * @param forCustomer the customer to admit in its place; null if the port is congested
   */
  @JsonTypeName("MoveAside")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.REQUEST)
  record MoveAside(
      String conversation,
      String customer,
      int label,
      Port port,
      @JsonProperty("urge") RerouteMode mode,
      double mbps,
      int depth,
      long deadlineNs,
      @Nullable String forCustomer)
      implements Message, TunnelMessage {}

  /**
   * Head end to the owner of a port: the {@link MoveAside} has succeeded.
   *
   * @param version the customer's forwarding entries with an earlier version are obsolete
   */
  @JsonTypeName("Moved")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.INFORM)
  record Moved(String conversation, String customer, int label, long version)
      implements Message, TunnelMessage {}

  /** Head end to the owner of a port: the reservation of {@code version} now has a lower rate. */
  @JsonTypeName("Reduced")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.INFORM)
  record Reduced(
      String conversation,
      String customer,
      int label,
      long version,
      double mbps,
      double growthShare)
      implements Message, TunnelMessage {}

  /** Head end to the owner of a port: the {@link MoveAside} has failed. */
  @JsonTypeName("Stays")
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.FAILURE)
  record Stays(String conversation, String customer, int label) implements Message, TunnelMessage {}

  /** To a router's {@code reconfig} agent: a query for the link states of its {@code ports}. */
  @JsonTypeName("Survey")
  @FipaHeader(protocol = Protocol.QUERY, performative = Performative.QUERY_REF)
  record Survey(String conversation, List<Port> ports) implements Message {}

  /** The reply to a {@link Survey}: link states, which include the residual bandwidth. */
  @JsonTypeName("Room")
  @FipaHeader(protocol = Protocol.QUERY, performative = Performative.INFORM)
  record Room(String conversation, List<LinkState> links) implements Message {}

  /** Monitor to its own router: a port's load is above the alarm threshold, or its grade fell. */
  @JsonTypeName("Alarm")
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
  record Alarm(Port port, double offeredMbps, Measures measures, Grade grade) implements Message {
    @Override
    public String conversation() {
      return "link/" + port;
    }
  }

  /**
   * To the head ends on a link: its properties or its grade have changed, or are forecast to.
   *
   * @param measures what a contract would get beside the background traffic, which was graded
   */
  @JsonTypeName("LinkChange")
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
  record LinkChange(
      Port port,
      @JsonProperty("wire") LinkProperties properties,
      Measures measures,
      Grade previousGrade,
      Grade grade)
      implements Message {
    @Override
    public String conversation() {
      return "link/" + port;
    }
  }

  /** Monitor to predictor: a telemetry report with a router's latest counters. */
  @JsonTypeName("Counts")
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
  record Counts(Site router, List<CustomerRateSample> customers, List<PortLoadSample> links)
      implements Message {
    @Override
    public String conversation() {
      return "counts/" + router;
    }
  }

  /**
   * Predictor to the owner of a port: a link load forecast.
   *
   * @param untilNs when the forecast expires
   * @param mbps the forecast peak load
   * @param level the index of that load among equal bands of the capacity
   * @param delayMs the link's delay at that load
   * @param linkDelayMs a cell's delay at its forecast user count; 0 for other links
   * @param customers the customers whose demand is forecast to rise
   */
  @JsonTypeName("Outlook")
  @FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
  record Outlook(
      Port port,
      long untilNs,
      double mbps,
      int level,
      double delayMs,
      @JsonProperty("wire_delay_ms") double linkDelayMs,
      DemandForecast background,
      List<CustomerForecast> customers)
      implements Message {
    @Override
    public String conversation() {
      return "outlook/" + port;
    }
  }
}
