package org.payrequire.agents.prediction;

import static org.payrequire.routing.MeasurementRounding.roundDelay;
import static org.payrequire.routing.MeasurementRounding.roundRate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.CustomerForecast;
import org.payrequire.agents.CustomerRateSample;
import org.payrequire.agents.DemandForecast;
import org.payrequire.agents.Message.Outlook;
import org.payrequire.agents.RouteShare;
import org.payrequire.control.EstimateRecorder.ForecastOutcome;
import org.payrequire.forecast.TrafficLevels;
import org.payrequire.routing.Port;

/** Sums demand forecasts by link, and sends the significant ones to the links' owners. */
final class LinkForecastPublisher extends AgentComponent {
  private static final int LEVEL_COUNT = 7;

  /** A smaller rise, relative to the capacity or to a cell's delay, is not sent. */
  private static final double MIN_RELATIVE_RISE = 0.02;

  /** A surge that would leave the link's utilization below this value is not sent. */
  private static final double MIN_SURGE_UTILIZATION = 0.6;

  private final Consumer<ForecastOutcome> onOutcome;
  private final List<LinkTotal> totals = new ArrayList<>();
  private final @Nullable LinkTotal[] totalsByPort = new LinkTotal[topology.ports().size()];
  private final List<RoutedSeries> routedSeries = new ArrayList<>();
  private long slotStartNs;

  /** A series, and one of the routes along which its forecast was summed. */
  private record RoutedSeries(OnlineForecastSeries series, RouteShare route) {}

  LinkForecastPublisher(AgentComponent owner, Consumer<ForecastOutcome> onOutcome) {
    super(owner);
    this.onOutcome = onOutcome;
  }

  /** Scores the last slot's forecasts against the new samples, and resets the totals. */
  void startSlot(long startNs) {

    if (totals.stream().anyMatch(total -> total.isForecast)) {
      for (RoutedSeries routed : routedSeries) {
        double mbps = routed.route.share() * routed.series.getLatestValue();
        routed.route.route().forEach(port -> getTotal(port, false).actualMbps += mbps);
      }
      totals.forEach(this::scoreForecast);
    }
    totals.clear();
    routedSeries.clear();
    Arrays.fill(totalsByPort, null);
    slotStartNs = startNs;
  }

  private void scoreForecast(LinkTotal total) {
    if (total.isForecast) {
      Port port = total.port;
      double mbps = total.currentSlotMbps;
      int level = computeLevel(port, mbps);
      double delayMs = computeDelayMs(port, total, mbps);
      onOutcome.accept(
          new ForecastOutcome(slotStartNs, port, level, delayMs, mbps, total.actualMbps));
    }
  }

  void addConstantLoad(Port port, double mbps) {
    LinkTotal total = getTotal(port, false);
    total.actualMbps += mbps;
    total.addDemand(mbps, DemandForecast.ofConstant(mbps), 1);
  }

  void addBackground(Port port, OnlineForecastSeries series) {
    LinkTotal total = getTotal(port, series.canForecast());
    DemandForecast forecast = series.getForecast();
    // A margin for traffic that nobody polices moves contracts to links that are no safer.
    total.background = new DemandForecast(forecast.currentSlotMbps(), forecast.peakMbps(), 0);
    routedSeries.add(new RoutedSeries(series, new RouteShare(List.of(port), 1)));
    total.addDemand(series.getLatestValue(), total.background, 1);
  }

  void addCell(Port port, OnlineForecastSeries users) {
    LinkTotal total = getTotal(port, users.canForecast());
    total.linkDelayMs = port.link().withCellUsers(users.getForecast().peakMbps()).getFixedDelayMs();
    double latestDelayMs = port.link().withCellUsers(users.getLatestValue()).getFixedDelayMs();
    total.isDelayRising = total.linkDelayMs > (1 + MIN_RELATIVE_RISE) * latestDelayMs;
  }

  void addCustomer(CustomerRateSample sample, RouteShare route, OnlineForecastSeries series) {
    routedSeries.add(new RoutedSeries(series, route));
    DemandForecast forecast = series.getForecast();
    boolean isLimited = sample.isLimited();
    for (Port port : route.route()) {
      LinkTotal total = getTotal(port, series.canForecast());
      total.addDemand(series.getLatestValue(), forecast, route.share());
      total.isSaturated |= isLimited;
      if (forecast.peakMbps() > series.getLatestValue()
          || forecast.surgeMbps() >= MIN_RELATIVE_RISE * total.capacityMbps) {
        total.customerForecasts.add(new CustomerForecast(sample.customer(), forecast));
      }
    }
  }

  private LinkTotal getTotal(Port port, boolean isForecast) {
    LinkTotal total = totalsByPort[port.index()];
    if (total == null) {
      total = new LinkTotal(port);
      totalsByPort[port.index()] = total;
      totals.add(total);
    }
    total.isForecast |= isForecast;
    return total;
  }

  void publishForecasts() {
    totals.forEach(this::sendIfSignificant);
  }

  private void sendIfSignificant(LinkTotal total) {
    if (total.isSignificant()) {
      Port port = total.port;
      context.send(
          findReconfigAgent(port.from()),
          new Outlook(
              port,
              slotStartNs
                  + config.slotNs()
                  + config.getReportOffsetNs()
                  + 2 * timeouts.roundTripBoundNs(),
              roundRate(total.peakMbps),
              computeLevel(port, total.peakMbps),
              computeDelayMs(port, total, total.peakMbps),
              roundDelay(total.linkDelayMs),
              total.background,
              total.isSaturated ? List.of() : total.customerForecasts));
    }
  }

  private static int computeLevel(Port port, double mbps) {
    return TrafficLevels.ofMaximum(port.wire().capacityMbps(), LEVEL_COUNT).findLevel(mbps);
  }

  private double computeDelayMs(Port port, LinkTotal total, double mbps) {
    double queueMs =
        topology.headroom(port, port.wire().capacityMbps()).estimateMeasures(mbps).delayMs();
    return roundDelay(
        queueMs + (total.linkDelayMs > 0 ? total.linkDelayMs : port.wire().delayMs()));
  }

  /** The sum of the demands on one link. */
  private static final class LinkTotal {
    private final Port port;
    private final double capacityMbps;
    private final List<CustomerForecast> customerForecasts = new ArrayList<>();
    private DemandForecast background = DemandForecast.ofConstant(0);
    private boolean isForecast;
    private boolean isDelayRising;

    /** Whether it carries a limited customer, from whom a forecast would withhold bandwidth. */
    private boolean isSaturated;

    private double actualMbps;
    private double latestMbps;
    private double currentSlotMbps;
    private double peakMbps;
    private double surgeSquareSum;
    private double linkDelayMs;

    LinkTotal(Port port) {
      this.port = port;
      capacityMbps = port.wire().capacityMbps();
    }

    boolean isSignificant() {
      return isDelayRising
          || peakMbps - latestMbps >= MIN_RELATIVE_RISE * capacityMbps
          || (surgeSquareSum > 0
              && peakMbps + Math.sqrt(surgeSquareSum) >= MIN_SURGE_UTILIZATION * capacityMbps);
    }

    void addDemand(double measuredMbps, DemandForecast forecast, double share) {
      double surgeMbps = share * forecast.surgeMbps();
      latestMbps += share * measuredMbps;
      currentSlotMbps += share * forecast.currentSlotMbps();
      peakMbps += share * forecast.peakMbps();
      surgeSquareSum += surgeMbps * surgeMbps;
    }
  }
}
