package org.payrequire.agents.prediction;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Briefing;
import org.payrequire.agents.CustomerRateSample;
import org.payrequire.agents.DelayMessage;
import org.payrequire.agents.LocalRouter;
import org.payrequire.agents.Message.Counts;
import org.payrequire.agents.PortLoadSample;
import org.payrequire.agents.RateCeilings;
import org.payrequire.agents.RouteShare;
import org.payrequire.control.EstimateRecorder.ForecastOutcome;
import org.payrequire.control.LevelForecast;
import org.payrequire.control.TrafficHistory;
import org.payrequire.control.TrafficHistory.HistoricalSeries;
import org.payrequire.delay.DelayForecaster;
import org.payrequire.forecast.ForecastMethod;
import org.payrequire.forecast.ForecastOptions;
import org.payrequire.forecast.Grid;
import org.payrequire.platform.Mail;
import org.payrequire.platform.Post;
import org.payrequire.platform.Role;
import org.payrequire.routing.Port;
import org.payrequire.routing.Site;
import org.payrequire.units.Seed;
import org.payrequire.units.Time;

/**
 * Forecasts each link's load and delay, and warns the link's owner of a rise. It forecasts each
 * demand separately and sums the forecasts along the current routes, so rerouting does not distort
 * the time series.
 */
public final class PredictorAgent extends AgentComponent implements Role {
  private static final int MAX_HISTORY_DAYS = 28;
  private static final long MAX_HISTORY_VALUE_COUNT = 20_000_000;

  /**
   * A head end whose ceilings do not change gets a message at this interval, which extends them.
   */
  private static final int KEEPALIVE_INTERVAL_SLOTS = 3;

  /** Ceilings outlast one lost message. */
  private static final int CEILING_LIFETIME_SLOTS = 2 * KEEPALIVE_INTERVAL_SLOTS + 1;

  /**
   * With a shorter monitor interval, ceilings on a full port save too little for their signaling.
   */
  private static final long MIN_FULL_PORT_INTERVAL_NS = Time.MINUTE;

  private final TrafficHistory history;
  private final LinkForecastPublisher publisher;
  private final Consumer<LevelForecast> onLevel;
  private final long slotNs = config.slotNs();
  private final SeriesGroup<String> demands;
  private final SeriesGroup<Port> background;
  private final SeriesGroup<Port> cellUsers;
  private final Map<String, CustomerState> customers = new HashMap<>();
  private final Map<Site, RouterState> routers = new LinkedHashMap<>();
  private final @Nullable DelayForecastPublisher delayPublisher;

  /**
   * Creates a predictor. It passes each link forecast to {@code onOutcome} once its slot has ended,
   * and each demand's forecast level to {@code onLevel} when its slot begins. It applies {@code
   * delayForecaster}, unless that is null, to radio counters.
   */
  public PredictorAgent(
      Post context,
      LocalRouter router,
      Briefing config,
      TrafficHistory history,
      ForecastMethod method,
      ForecastOptions options,
      @Nullable DelayForecaster delayForecaster,
      Consumer<ForecastOutcome> onOutcome,
      Consumer<LevelForecast> onLevel) {
    super(context, router, config);
    this.history = history;
    this.onLevel = onLevel;
    delayPublisher =
        delayForecaster == null ? null : new DelayForecastPublisher(this, delayForecaster);
    publisher = new LinkForecastPublisher(this, onOutcome);
    List<HistoricalSeries> historicalSeries =
        Stream.of(history.customers(), history.background(), history.cellUsers())
            .<HistoricalSeries>flatMap(seriesByKey -> seriesByKey.values().stream())
            .toList();
    long longestNs =
        historicalSeries.stream().mapToLong(HistoricalSeries::lengthNs).max().orElse(0);
    long maxRowCount = MAX_HISTORY_VALUE_COUNT / Math.max(1, historicalSeries.size());
    long historyNs = Math.min(longestNs, MAX_HISTORY_DAYS * Time.DAY);
    int historyRowCount = (int) Math.min(historyNs / slotNs, maxRowCount);
    Grid timeIndex =
        new Grid(history.start().minusNanos(historyRowCount * slotNs), new Time(slotNs));
    Seed seed = new Seed(context.random().nextLong());
    var settings = new PredictorSettings(method, options, timeIndex, historyRowCount, seed);
    demands = new SeriesGroup<>(settings, history.customers());
    background = new SeriesGroup<>(settings, history.background());
    cellUsers = new SeriesGroup<>(settings, history.cellUsers());
  }

  @Override
  public void start() {
    if (context.nowNs() == 0) {
      history.background().keySet().forEach(background::getSeries);
      history.cellUsers().keySet().forEach(cellUsers::getSeries);
      updateForecasts();
    }
    scheduleForecast();
  }

  /** Forecasts at the start of the next slot, once the monitors' reports have arrived. */
  private void scheduleForecast() {
    long nextSlotNs = (context.nowNs() / slotNs + 1) * slotNs;
    context.at(
        nextSlotNs
            + config.getReportOffsetNs()
            + timeouts.roundTripBoundNs() / 2
            + Time.MILLISECOND,
        () -> {
          updateForecasts();
          scheduleForecast();
        });
  }

  @Override
  public void receive(Mail message) {
    if (delayPublisher != null && message.content() instanceof DelayMessage.RadioReport radio) {
      delayPublisher.handleReport(radio);
    } else if (message.content() instanceof Counts report) {
      handleReport(report);
    }
  }

  private void handleReport(Counts report) {
    List<CustomerState> states =
        report.customers().stream().map(this::recordCustomerSample).toList();
    RouterState previous = routers.put(report.router(), new RouterState(report.links(), states));
    if (previous != null) {
      previous.links.forEach(
          link -> recordPortSample(new PortLoadSample(link.port(), 0, 0, 0, null)));
    }
    report.links().forEach(this::recordPortSample);
  }

  private CustomerState recordCustomerSample(CustomerRateSample sample) {
    CustomerState state =
        customers.computeIfAbsent(
            sample.customer(), name -> new CustomerState(demands.getSeries(name), sample));
    state.series.recordSample(sample.mbps());
    state.sample = sample;
    state.routes = Objects.requireNonNullElse(sample.routes(), state.routes);
    return state;
  }

  private void recordPortSample(PortLoadSample link) {
    background.recordSample(link.port(), link.backgroundMbps());
    cellUsers.recordSample(link.port(), link.cellUsers());
  }

  private void updateForecasts() {
    int slotCount = (int) (context.nowNs() / slotNs);
    publisher.startSlot(slotCount * slotNs);
    CeilingPlanner planner =
        new CeilingPlanner(
            topology.ports().size(), config.monitorIntervalNs() >= MIN_FULL_PORT_INTERVAL_NS);
    background.updateForecasts(slotCount, (port, series) -> addBackground(port, series, planner));
    cellUsers.updateForecasts(slotCount, publisher::addCell);
    demands.updateForecasts(
        slotCount,
        routers.values().stream()
            .flatMap(state -> state.customers.stream())
            .map(state -> state.series)
            .toList());
    routers.forEach(
        (site, state) -> {
          state.links.forEach(link -> addPortSample(link, planner));
          state.customers.forEach(customer -> addCustomer(site, customer, planner));
        });
    publisher.publishForecasts();
    planner
        .planCeilings()
        .forEach((headEnd, ceilings) -> sendCeilings(headEnd, ceilings, slotCount));
  }

  private void sendCeilings(Site headEnd, List<RateCeilings.Ceiling> ceilings, int slotCount) {
    if (!ceilings.isEmpty() || slotCount % KEEPALIVE_INTERVAL_SLOTS == 0) {
      long untilNs = (slotCount + CEILING_LIFETIME_SLOTS) * slotNs;
      context.send(findReconfigAgent(headEnd), new RateCeilings(headEnd, untilNs, ceilings));
    }
  }

  private void addPortSample(PortLoadSample link, CeilingPlanner planner) {
    publisher.addConstantLoad(link.port(), link.constantRateMbps());
    planner.addLoad(link.port(), link.constantRateMbps());
    Double limitMbps = link.limitMbps();
    if (limitMbps != null) {
      planner.setLimit(link.port(), limitMbps);
    }
  }

  private void addBackground(Port port, OnlineForecastSeries series, CeilingPlanner planner) {
    publisher.addBackground(port, series);
    planner.addLoad(port, Math.max(series.getLatestValue(), series.getProvisionedValue()));
    if (series.canForecast()) {
      onLevel.accept(series.createLevelForecast(null, port));
    }
  }

  private void addCustomer(Site headEnd, CustomerState customer, CeilingPlanner planner) {
    OnlineForecastSeries series = customer.series;
    CustomerRateSample sample = customer.sample;
    customer.routes.forEach(route -> publisher.addCustomer(sample, route, series));
    planner.addCustomer(
        headEnd,
        sample,
        customer.routes,
        series.getProvisionedValue(),
        series.getForecast().peakMbps());
    if (series.canForecast()) {
      onLevel.accept(series.createLevelForecast(sample.customer(), null));
    }
  }

  /** The ports and variable-rate customers in a router's latest report. */
  private record RouterState(List<PortLoadSample> links, List<CustomerState> customers) {}

  /** A variable-rate customer's series, with its latest sample and routes. */
  private static final class CustomerState {
    private final OnlineForecastSeries series;
    private CustomerRateSample sample;
    private List<RouteShare> routes = List.of();

    CustomerState(OnlineForecastSeries series, CustomerRateSample sample) {
      this.series = series;
      this.sample = sample;
    }
  }
}
