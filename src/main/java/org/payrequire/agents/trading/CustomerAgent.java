package org.payrequire.agents.trading;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Briefing;
import org.payrequire.agents.LocalRouter;
import org.payrequire.agents.Message;
import org.payrequire.agents.Message.Claim;
import org.payrequire.agents.Message.Offer;
import org.payrequire.agents.Notification.RetryInvitation;
import org.payrequire.market.Money;
import org.payrequire.market.ServiceContract;
import org.payrequire.market.ServiceRequest;
import org.payrequire.platform.Address;
import org.payrequire.platform.Content;
import org.payrequire.platform.Mail;
import org.payrequire.platform.Post;
import org.payrequire.platform.Role;
import org.payrequire.routing.FlowSpec;
import org.payrequire.traffic.Customer;
import org.payrequire.units.Grade;
import org.payrequire.units.Time;

/**
 * Buys contracts for the customers of one router, as the initiator of the FIPA contract net: it
 * calls for offers, accepts the best, and claims the refund at the end. A refused customer waits
 * for a retry invitation or an offer.
 */
public final class CustomerAgent extends AgentComponent implements Role {
  /** The timeout for the remaining traders' offers after the first one, in round-trip bounds. */
  private static final int OFFER_TIMEOUT_ROUND_TRIPS = 2;

  /** After this many consecutive unanswered calls, the next branch of each trader is called. */
  private static final int CALLS_PER_AGENT = 2;

  /**
   * A customer without an offer calls again after this delay or three times its waiting time,
   * whichever is longer, in case its trader has failed.
   */
  private static final long MIN_POLL_DELAY_NS = Time.MINUTE;

  /** A refused variable-rate customer calls again below this fraction of the refused rate. */
  private static final double RETRY_RATE_FRACTION = 0.9;

  private final List<Customer> customers;
  private final TraderSelector traders;
  private final Map<String, Purchase> purchases = new LinkedHashMap<>();

  /** The purchases of variable-rate customers that have received no offer. */
  private final Set<Purchase> awaitingLowerRate = new LinkedHashSet<>();

  /** Takes the {@code traderGroups} of {@link TraderSelector}. */
  public CustomerAgent(
      Post context,
      LocalRouter router,
      Briefing config,
      List<Customer> customers,
      List<List<String>> traderGroups) {
    super(context, router, config);
    this.customers = customers;
    traders = new TraderSelector(this, traderGroups);
  }

  @Override
  public void start() {
    for (Customer customer : customers) {
      long startNs = customer.span().start().nanos();
      context.at(startNs, () -> restartPurchase(new Purchase(customer, context.nowNs())));
    }
  }

  @Override
  public void stepEnded() {
    if (!awaitingLowerRate.isEmpty()) {
      context.after(0, () -> List.copyOf(awaitingLowerRate).forEach(this::restartIfRateFell));
    }
  }

  private void restartIfRateFell(Purchase purchase) {
    double mbps = purchase.customer.load().getRateMbps(context.nowNs());
    if (mbps < RETRY_RATE_FRACTION * purchase.requestedMbps) {
      restartPurchase(purchase);
    }
  }

  private void restartPurchase(Purchase purchase) {
    purchase.grade = purchase.customer.grade();
    purchase.attemptStartNs = context.nowNs();
    callForOffers(purchase);
  }

  private void callForOffers(Purchase purchase) {
    Customer customer = purchase.customer;
    long nowNs = context.nowNs();
    long remainingNs = customer.span().end().nanos() - nowNs;
    awaitingLowerRate.remove(purchase);
    if (remainingNs <= 0) {
      purchases.remove(customer.name());
      return;
    }
    purchases.put(customer.name(), purchase);

    FlowSpec flowSpec = FlowSpec.of(customer, topology).withGrade(purchase.grade);
    long lengthNs = customer.span().getLengthNs();
    BigDecimal budget =
        customer.budget() == null ? null : Money.prorate(customer.budget(), remainingNs, lengthNs);
    double mbps = customer.load().getRateMbps(nowNs);
    var request = new ServiceRequest(flowSpec, customer.lowestGrade(), mbps, nowNs, budget);
    List<Address> agents = traders.selectAgents(purchase.unansweredCallCount++ / CALLS_PER_AGENT);
    purchase.requestTimeNs = nowNs;
    purchase.requestedMbps = mbps;
    purchase.traderCount = agents.size();
    purchase.replyCount = 0;
    purchase.offers.clear();
    agents.forEach(trader -> context.send(trader, new Message.CallForOffers(request)));
    scheduleCall(purchase, timeouts.computeRetryTimeNs(nowNs, purchase.attemptStartNs));
  }

  /** Replaces the purchase's pending timer. */
  private void scheduleCall(Purchase purchase, long timeNs) {
    purchase.callDueNs = timeNs;
    scheduleIf(timeNs, () -> purchase.callDueNs == timeNs, () -> callForOffers(purchase));
  }

  @Override
  public void receive(Mail message) {
    Content content = message.content();
    if (content instanceof Offer offer) {
      String customer = offer.contract().getCustomer();
      dispatchToPurchase(customer, purchase -> receiveOffer(purchase, message.from(), offer));
    } else if (content instanceof Message.NoOffer refusal) {
      dispatchToPurchase(refusal.customer(), purchase -> receiveNoOffer(purchase, refusal));
    } else if (content instanceof Message.NotSold failure) {
      dispatchToPurchase(failure.customer(), purchase -> receiveNotSold(purchase, failure));
    } else if (content instanceof Message.Sold sold) {
      admitCustomer(sold);
      dispatchToPurchase(sold.customer(), purchase -> finishPurchase(purchase, message.from()));
    } else if (content instanceof Message.Receipt receipt) {
      reliableSender.handleAck(receipt);
    } else if (content instanceof RetryInvitation invitation) {
      reliableSender.acknowledge(message);
      String customer = invitation.customer();
      for (String name : customer == null ? List.copyOf(purchases.keySet()) : List.of(customer)) {
        dispatchToPurchase(name, this::restartPurchase);
      }
    }
  }

  private void dispatchToPurchase(String customer, Consumer<Purchase> handler) {
    Purchase purchase = purchases.get(customer);
    if (purchase != null) {
      purchase.unansweredCallCount = 0;
      handler.accept(purchase);
    }
  }

  private void receiveOffer(Purchase purchase, Address trader, Offer offer) {
    long requestTimeNs = offer.contract().requestedNs();
    if (requestTimeNs <= purchase.acceptedRequestTimeNs) {
      return;
    }
    if (requestTimeNs > purchase.requestTimeNs) {
      // The trader has renewed a standing bid.
      purchase.requestTimeNs = requestTimeNs;
      purchase.replyCount = purchase.offers.size();
      purchase.attemptStartNs = context.nowNs();
      scheduleCall(purchase, timeouts.computeRetryTimeNs(context.nowNs(), context.nowNs()));
    }
    purchase.offers.put(trader, offer);
    // An offer for an earlier request is accepted at once, since latency exceeds the timeout.
    if (++purchase.replyCount >= purchase.traderCount || requestTimeNs < purchase.requestTimeNs) {
      acceptBestOffer(purchase);
    } else if (purchase.offers.size() == 1) {
      context.after(
          OFFER_TIMEOUT_ROUND_TRIPS * timeouts.roundTripBoundNs(), () -> acceptBestOffer(purchase));
    }
  }

  private void receiveNoOffer(Purchase purchase, Message.NoOffer refusal) {
    if (refusal.askedNs() != purchase.requestTimeNs
        || ++purchase.replyCount < purchase.traderCount) {
      return;
    }
    if (!purchase.offers.isEmpty()) {
      acceptBestOffer(purchase);
    } else if (purchase.acceptedRequestTimeNs < purchase.requestTimeNs) {
      awaitOffer(purchase);
    }
  }

  private void awaitOffer(Purchase purchase) {
    purchase.attemptStartNs =
        context.nowNs() + Math.max(MIN_POLL_DELAY_NS, 3 * (context.nowNs() - purchase.startNs));
    scheduleCall(purchase, purchase.attemptStartNs);
    if (!purchase.customer.load().isConstant()) {
      awaitingLowerRate.add(purchase);
    }
  }

  private void receiveNotSold(Purchase purchase, Message.NotSold failure) {
    if (failure.reason().equals(Message.NotSold.SLA_NOT_MET)
        && purchase.grade.compareTo(purchase.customer.lowestGrade()) > 0) {
      purchase.grade = Grade.of(purchase.grade.value() - 1);
    } else if (failure.askedNs() == purchase.requestTimeNs && config.tradersQueryLinkState()) {
      awaitOffer(purchase);
    } else if (failure.askedNs() == purchase.requestTimeNs) {
      // The head end has the customer on its wait list.
      purchase.callDueNs = Purchase.NEVER;
    }
  }

  /** Starts a customer's traffic. The head end must repair a path lost during the sale. */
  private void admitCustomer(Message.Sold sold) {
    if (router.recordSale(sold.customer()) && !router.hasPath(sold.customer())) {
      reliableSender.sendMessage(findReconfigAgent(routerId), sold);
    }
  }

  private void finishPurchase(Purchase purchase, Address trader) {
    Customer customer = purchase.customer;
    purchases.remove(customer.name());
    awaitingLowerRate.remove(purchase);
    purchase.callDueNs = Purchase.NEVER;
    context.at(
        customer.span().end().nanos(), () -> context.send(trader, new Claim(customer.name())));
  }

  /** Accepts the offer with the highest grade and then the lowest price, and rejects the others. */
  private void acceptBestOffer(Purchase purchase) {
    Comparator<ServiceContract> bestFirst =
        Comparator.comparing((ServiceContract contract) -> contract.flowSpec().grade())
            .reversed()
            .thenComparing(ServiceContract::price)
            .thenComparing(ServiceContract::unitPrice);
    List<Map.Entry<Address, Offer>> ranked = new ArrayList<>(purchase.offers.entrySet());
    ranked.sort(Comparator.comparing(entry -> entry.getValue().contract(), bestFirst));
    for (int rank = 0; rank < ranked.size(); rank++) {
      Offer offer = ranked.get(rank).getValue();
      ServiceContract contract = offer.contract();
      purchase.acceptedRequestTimeNs =
          Math.max(purchase.acceptedRequestTimeNs, contract.requestedNs());
      context.send(
          ranked.get(rank).getKey(),
          rank == 0
              ? new Message.Accept(contract, offer.route())
              : new Message.Reject(contract.getCustomer(), contract.requestedNs()));
    }
    purchase.offers.clear();
  }

  /** The state of one customer from its first call until the sale. */
  private static final class Purchase {
    private static final long NEVER = -1;

    private final Customer customer;
    private final long startNs;
    private final Map<Address, Offer> offers = new LinkedHashMap<>(2);
    private Grade grade;

    /** The start of the current attempt. The timeout of a call grows with the time since then. */
    private long attemptStartNs;

    private long requestTimeNs;
    private double requestedMbps;
    private long callDueNs;
    private long acceptedRequestTimeNs = NEVER;
    private int traderCount;
    private int replyCount;
    private int unansweredCallCount;

    Purchase(Customer customer, long startNs) {
      this.customer = customer;
      this.startNs = startNs;
      grade = customer.grade();
    }
  }
}
