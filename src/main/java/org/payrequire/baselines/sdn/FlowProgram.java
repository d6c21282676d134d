package org.payrequire.baselines.sdn;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.baselines.sdn.SdnMessage.LabelEntry;
import org.payrequire.control.RouterInterface;
import org.payrequire.routing.FlowSpec;
import org.payrequire.routing.MeasurementRounding;
import org.payrequire.routing.Port;
import org.payrequire.routing.TunnelId;
import org.payrequire.routing.allocation.AllocatedFlow;

/**
 * One customer's state in the routers' tables, and its make-before-break update: the entries of the
 * next rule are installed, then the ingress switches to that rule, and then the old entries go.
 */
final class FlowProgram {
  final AllocatedFlow allocation;

  private final FlowSpec spec;
  private final List<SwitchSession> sessions;

  /** The entries that the routers have, or have been sent. */
  private final Map<Hop, LabelEntry> entries = new LinkedHashMap<>();

  /** The entries that must be acknowledged before the ingress may switch. */
  private List<Hop> awaitedHops = List.of();

  private IngressRule activeRule;
  private @Nullable IngressRule nextRule;
  private boolean isSwitching;

  private record Hop(int router, int label) {
    static Hop of(LabelEntry entry) {
      return new Hop(entry.forwarding().port().from().index(), entry.forwarding().label());
    }
  }

  FlowProgram(AllocatedFlow allocation, List<SwitchSession> sessions) {
    this.allocation = allocation;
    this.sessions = sessions;
    spec = allocation.getSpec();
    activeRule = IngressRule.createSuspended(spec.customer());
  }

  SwitchSession getIngress() {
    return sessions.get(spec.from().index());
  }

  /** Takes over the rule that an earlier controller has installed. */
  void adoptRule(IngressRule rule) {
    activeRule = rule;
    allocation.markAdmitted();
  }

  /** Takes over an entry of an earlier controller. {@link #writeEntries} removes it if unused. */
  void adoptEntry(LabelEntry entry) {
    entries.put(Hop.of(entry), entry);
  }

  boolean isUpdating() {
    return nextRule != null;
  }

  /** Returns whether its update or its allocation involves a router that does not respond. */
  boolean needsUnresponsiveRouter() {
    return Stream.concat(
            entries.keySet().stream().map(Hop::router),
            allocation.getPaths().stream()
                .flatMap(path -> path.route().stream())
                .map(port -> port.from().index()))
        .anyMatch(router -> !sessions.get(router).isResponsive());
  }

  /** Returns the rule that realizes the allocation, or null if the active rule does. */
  @Nullable IngressRule findTargetRule(long nowNs) {
    IngressRule rule = activeRule.withRates(getTargetRates(), allocation.isLimited(), nowNs);
    return rule.isEquivalentTo(activeRule) ? null : rule;
  }

  /** Returns the rule that keeps what the active rule and the allocation share, if that is less. */
  @Nullable IngressRule findReducedRule() {
    Map<List<Port>, Double> activeRates = activeRule.computeRouteRates(allocation.getDemandMbps());
    Map<List<Port>, Double> targetRates = getTargetRates();
    Map<List<Port>, Double> commonRates = new LinkedHashMap<>();
    boolean isReduced = false;
    for (Map.Entry<List<Port>, Double> active : activeRates.entrySet()) {
      double mbps = Math.min(active.getValue(), targetRates.getOrDefault(active.getKey(), 0.0));
      isReduced |= mbps < active.getValue() - AllocatedFlow.TOLERANCE_MBPS;
      if (mbps > 0) {
        commonRates.put(active.getKey(), mbps);
      }
    }
    return isReduced ? activeRule.withRates(commonRates, true, 0) : null;
  }

  /**
   * Returns the rates by route under the last rule that was sent. A pinned customer's ingress may
   * not have received that rule, so each route then has the higher of its rates under both rules.
   */
  Map<List<Port>, Double> computePossibleRates() {
    Map<List<Port>, Double> rates = activeRule.computeRouteRates(allocation.getDemandMbps());
    if (nextRule != null && isSwitching) {
      if (!allocation.isPinned()) {
        rates.clear();
      }
      nextRule
          .computeRouteRates(allocation.getDemandMbps())
          .forEach((route, mbps) -> rates.merge(route, mbps, Math::max));
    }
    return rates;
  }

  /** Returns by how much {@code rule} exceeds the active rule on each port where it does. */
  Map<Port, Double> computeIncreases(IngressRule rule) {
    Map<Port, Double> activeRates = activeRule.computePortRates(allocation.getDemandMbps());
    Map<Port, Double> increases = rule.computePortRates(allocation.getDemandMbps());
    increases.replaceAll((port, mbps) -> mbps - activeRates.getOrDefault(port, 0.0));
    increases.values().removeIf(mbps -> mbps <= 0);
    return increases;
  }

  /** Adds {@code sign} times the most that the customer can send on each port, by port index. */
  void addClaim(double[] claimedMbps, int sign) {
    for (IngressRule.LabeledRoute route : activeRule.routes()) {
      double mbps = sign * activeRule.computeRateMbps(route, allocation.getDemandMbps());
      for (Port port : route.route()) {
        claimedMbps[port.index()] += mbps;
      }
    }
    if (nextRule != null) {
      computeIncreases(nextRule).forEach((port, mbps) -> claimedMbps[port.index()] += sign * mbps);
    }
  }

  void beginUpdate(IngressRule rule) {
    nextRule = rule;
    // The ingress receives its own entries no later than the rule.
    awaitedHops = writeEntries().stream().filter(hop -> hop.router != spec.from().index()).toList();
  }

  /** Abandons an update, unless the ingress may already have switched. */
  void cancelUpdate() {
    if (nextRule != null && !isSwitching) {
      nextRule = null;
      writeEntries();
    }
  }

  /** Switches the ingress once the entries are installed; returns whether it has acknowledged. */
  boolean trySwitch() {
    if (!isSwitching && awaitedHops.stream().allMatch(this::isInstalled)) {
      isSwitching = true;
      allocation.markAdmitted();
      getIngress().putRule(Objects.requireNonNull(nextRule));
    }
    return isSwitching && getIngress().hasAppliedRule(spec.customer());
  }

  void finishUpdate() {
    activeRule = Objects.requireNonNull(nextRule);
    nextRule = null;
    isSwitching = false;
    writeEntries();
  }

  /** Makes the entries of synchronized routers those of the rules; returns the changed ones. */
  List<Hop> writeEntries() {
    Map<Hop, LabelEntry> required = computeEntries();
    for (Hop hop : List.copyOf(entries.keySet())) {
      if (!required.containsKey(hop)) {
        entries.remove(hop);
        sessions.get(hop.router).removeEntry(new TunnelId(spec.customer(), hop.label));
      }
    }
    List<Hop> changedHops = new ArrayList<>();
    required.forEach(
        (hop, entry) -> {
          SwitchSession session = sessions.get(hop.router);
          if (session.isSynchronized && !entry.equals(entries.put(hop, entry))) {
            session.putEntry(entry);
            changedHops.add(hop);
          }
        });
    return changedHops;
  }

  /** On a port that both rules use, the entries together reserve the higher of their rates. */
  private Map<Hop, LabelEntry> computeEntries() {
    Map<Hop, LabelEntry> required = new LinkedHashMap<>();
    for (IngressRule.LabeledRoute route : activeRule.routes()) {
      double mbps = activeRule.computeRateMbps(route, allocation.getDemandMbps());
      route.route().forEach(port -> addEntry(required, route, port, mbps));
    }
    if (nextRule != null) {
      Map<Port, Double> increases = computeIncreases(nextRule);
      for (IngressRule.LabeledRoute route : nextRule.routes()) {
        for (Port port : route.route()) {
          addEntry(required, route, port, Objects.requireNonNullElse(increases.remove(port), 0.0));
        }
      }
    }
    return required;
  }

  private void addEntry(
      Map<Hop, LabelEntry> required, IngressRule.LabeledRoute route, Port port, double mbps) {
    Hop hop = new Hop(port.from().index(), route.label());
    LabelEntry old = required.get(hop);
    double reservedMbps =
        MeasurementRounding.roundRate(spec.getGuaranteedMbps(mbps))
            + (old == null ? 0 : old.forwarding().reservedMbps());
    var forwarding =
        new RouterInterface.ForwardingEntry(
            spec.customer(), route.label(), port, reservedMbps, route.pathId());
    required.put(hop, new LabelEntry(forwarding, spec.from(), spec.endNs()));
  }

  private boolean isInstalled(Hop hop) {
    return sessions.get(hop.router).hasAppliedEntry(new TunnelId(spec.customer(), hop.label));
  }

  private Map<List<Port>, Double> getTargetRates() {
    Map<List<Port>, Double> rates = new LinkedHashMap<>();
    allocation.getPaths().forEach(path -> rates.put(path.route(), path.mbps()));
    return rates;
  }
}
