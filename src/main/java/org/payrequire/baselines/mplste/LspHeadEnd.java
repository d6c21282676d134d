package org.payrequire.baselines.mplste;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.payrequire.baselines.IngressCustomers;
import org.payrequire.routing.FlowSpec;
import org.payrequire.traffic.Customer;
import org.payrequire.units.Time;

/** Decides when the LSPs of the customers that enter at one router are set up again. */
final class LspHeadEnd {
  /** The advertisements of bandwidth that arrive within this time are handled together. */
  private static final long REVIEW_DELAY_NS = 50 * Time.MILLISECOND;

  /** The delay between the setups of a customer that lacks bandwidth doubles within this range. */
  private static final long MIN_RETRY_DELAY_NS = 200 * Time.MILLISECOND;

  private static final long MAX_RETRY_DELAY_NS = 30 * Time.SECOND;

  /** Multiplies the retry delays in a large network, where a failed search is expensive. */
  private static final int LARGE_NETWORK_RETRY_FACTOR = 30;

  private static final long REOPTIMIZATION_DELAY_NS = 5 * Time.MINUTE;

  private final TeRouter router;
  private final TeDatabase database;
  private final RsvpChannel channel;
  private final ContainerSetup setup;
  private final Map<String, ContainerLsp> containers = new LinkedHashMap<>();
  private final Set<ContainerLsp> awaitingRetry = new HashSet<>();
  private boolean isReviewScheduled;
  private boolean isReoptimizationScheduled;

  LspHeadEnd(TeRouter router, RsvpChannel channel) {
    this.router = router;
    this.channel = channel;
    database = new TeDatabase(router.domain().atlas);
    setup = new ContainerSetup(router, database, channel, this::handleCompletion);
  }

  /** Schedules the start of each customer. Of those that start together, higher grades go first. */
  void scheduleCustomers(List<Customer> customers) {
    IngressCustomers.groupByArrival(
            customers.stream().sorted(Comparator.comparing(Customer::grade).reversed()).toList(),
            router.getNowNs())
        .forEach(
            (startNs, starting) ->
                channel.setTimer(startNs, () -> starting.forEach(this::startCustomer)));
  }

  private void startCustomer(Customer customer) {
    TeDomain domain = router.domain();
    long endNs = customer.span().end().nanos();
    FlowSpec flowSpec = FlowSpec.of(customer, domain.atlas);
    var container =
        new ContainerLsp(
            flowSpec, new RouteGrader(domain.slaEvaluator, database, customer.grade()));
    container.setDemand(IngressCustomers.readDemandMbps(customer, router.southbound()));
    containers.put(customer.name(), container);
    router
        .context()
        .at(
            endNs,
            () -> {
              containers.remove(customer.name());
              container.pending = List.of();
            });
    setup.recoverMembers(container);
    setup.startAttempt(container);
  }

  /** Reads the last measured rate of a variable-rate customer, and returns whether it is new. */
  private boolean sampleDemand(ContainerLsp container) {
    double previousMbps = container.demandMbps;
    double mbps =
        container.flowSpec.variableRate()
            ? router.southbound().getDemandMbps(container.flowSpec.customer())
            : Double.NaN;
    if (!Double.isNaN(mbps)) {
      container.setDemand(mbps);
    }
    return container.demandMbps != previousMbps;
  }

  void handleMeasurement() {
    for (ContainerLsp container : containers.values()) {
      if (sampleDemand(container)
          && container.pending.isEmpty()
          && isActive(container)
          && container.needsResizing()) {
        container.retryDelayNs = 0;
        setup.startAttempt(container);
      }
    }
  }

  private boolean isActive(ContainerLsp container) {
    return router.getNowNs() < container.flowSpec.endNs();
  }

  void handleConfirmation(LspId id) {
    ContainerLsp container = containers.get(id.customer());
    if (container != null && isActive(container)) {
      setup.handleConfirmation(container, id);
    }
  }

  void handleError(LspError error) {
    ContainerLsp container = containers.get(error.lsp().customer());
    if (container != null && isActive(container)) {
      setup.handleError(container, error);
    }
  }

  void handleAdvertisements(List<TeAdvertisement> advertisements) {
    int propertyChangeCount = database.getPropertyChangeCount();
    advertisements.forEach(database::storeAdvertisement);
    if (containers.isEmpty()) {
      return;
    }
    if (propertyChangeCount != database.getPropertyChangeCount()) {
      containers.values().stream().filter(this::isActive).forEach(this::repairContainer);
    }
    if (!isReviewScheduled) {
      isReviewScheduled = true;
      channel.setTimer(router.getNowNs() + REVIEW_DELAY_NS, this::reviewContainers);
    }
    if (!isReoptimizationScheduled) {
      isReoptimizationScheduled = true;
      // The jitter keeps head ends from moving to the same free link at once.
      long delayNs =
          router.context().random().nextLong(REOPTIMIZATION_DELAY_NS / 2, REOPTIMIZATION_DELAY_NS);
      channel.setTimer(router.getNowNs() + delayNs, this::reoptimizeContainers);
    }
  }

  /** Reacts to a link that has failed, returned or changed its quality. */
  private void repairContainer(ContainerLsp container) {
    ContainerPlanner planner = setup.createPlanner(container);
    List<Lsp> forwarding = container.getMembers().stream().filter(planner::isForwarding).toList();
    if (!forwarding.isEmpty() && forwarding.size() < container.getMembers().size()) {
      setup.applyPolicy(container, forwarding);
    }
    container.retryDelayNs = 0;
    container.retryTimeNs = Math.min(container.retryTimeNs, router.getNowNs() + REVIEW_DELAY_NS);
    awaitingRetry.remove(container);
    boolean needsSetup =
        container.pending.isEmpty()
            ? planner.listUsableMembers().size() < container.getMembers().size()
            : !container.pending.stream()
                .flatMap(lsp -> lsp.route().stream())
                .allMatch(database::isUp);
    if (needsSetup) {
      setup.restartAttempt(container);
    } else if (container.pending.isEmpty() && !container.isWhole()) {
      retrySetup(container);
    }
  }

  private void reviewContainers() {
    isReviewScheduled = false;
    BitSet gainedPorts = database.takeGainedPorts();
    for (ContainerLsp container : containers.values()) {
      container.updateAutoBandwidth(database);
      if (container.pending.isEmpty() && isActive(container)) {
        if (!container.isWhole() && container.blockingPorts.intersects(gainedPorts)) {
          retrySetup(container);
        } else if (container.isUnderflow()) {
          setup.startAttempt(container);
        }
      }
    }
  }

  /** Sets a customer up again: now, or when its retry delay has passed. */
  private void retrySetup(ContainerLsp container) {
    if (router.getNowNs() >= container.retryTimeNs) {
      setup.startAttempt(container);
    } else if (awaitingRetry.add(container)) {
      channel.setTimer(
          container.retryTimeNs,
          () -> {
            awaitingRetry.remove(container);
            if (container.pending.isEmpty() && isActive(container) && !isSettled(container)) {
              setup.startAttempt(container);
            }
          });
    }
  }

  private boolean isSettled(ContainerLsp container) {
    return container.isWhole()
        && !container.needsResignaling
        && !container.isUnderflow()
        && setup.createPlanner(container).listUsableMembers().size()
            == container.getMembers().size();
  }

  /**
   * After a setup that has sent messages, whatever has changed meanwhile needs another one. After
   * any other, only new link state can help.
   */
  private void handleCompletion(ContainerLsp container, boolean hasSignaled) {
    if (isSettled(container)) {
      container.retryDelayNs = 0;
      container.retryTimeNs = 0;
      return;
    }
    container.retryDelayNs =
        Math.min(MAX_RETRY_DELAY_NS, Math.max(MIN_RETRY_DELAY_NS, 2 * container.retryDelayNs));
    int factor = router.domain().isLarge() ? LARGE_NETWORK_RETRY_FACTOR : 1;
    container.retryTimeNs = router.getNowNs() + factor * container.retryDelayNs;
    if (hasSignaled) {
      retrySetup(container);
    }
  }

  private void reoptimizeContainers() {
    isReoptimizationScheduled = false;
    for (ContainerLsp container : containers.values()) {
      if (container.pending.isEmpty() && isActive(container) && container.isWhole()) {
        ContainerPlanner.Plan plan = setup.createPlanner(container).findCheaperPlan();
        if (plan != null) {
          setup.signalPlan(container, plan);
        }
      }
    }
  }
}
