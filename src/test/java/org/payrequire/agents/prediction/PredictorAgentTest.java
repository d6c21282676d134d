package org.payrequire.agents.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.payrequire.units.Time.SECOND;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.payrequire.agents.AgentTestBase;
import org.payrequire.agents.CustomerRateSample;
import org.payrequire.agents.Message.Counts;
import org.payrequire.agents.Message.Outlook;
import org.payrequire.agents.PortLoadSample;
import org.payrequire.agents.RouteShare;
import org.payrequire.control.EstimateRecorder;
import org.payrequire.control.LevelForecast;
import org.payrequire.control.TrafficHistory;
import org.payrequire.forecast.ForecastOptions;
import org.payrequire.forecast.Provisioning;

/** Tests the predictor with its publisher, on one variable-rate customer that takes the detour. */
class PredictorAgentTest extends AgentTestBase {
  private final List<EstimateRecorder.ForecastOutcome> outcomes = new ArrayList<>();

  private final List<LevelForecast> levels = new ArrayList<>();

  PredictorAgentTest() {
    super("predictor/A");
  }

  /** Reports one rate per slot, and returns the forecasts that follow the last report. */
  private List<Outlook> runSlots(double slopeMbps, double... ratesMbps) {
    TrafficHistory history = new TrafficHistory(Instant.EPOCH, Map.of(), Map.of(), Map.of());
    PredictorAgent predictor =
        new PredictorAgent(
            context,
            router,
            config,
            history,
            new RampForecastMethod(slopeMbps),
            new ForecastOptions(4, Provisioning.LEVEL),
            null,
            outcomes::add,
            levels::add);
    predictor.start();
    context.advanceClock(SECOND);
    List<Outlook> forecasts = List.of();
    for (double mbps : ratesMbps) {
      deliverMessage(
          predictor,
          "monitor/A",
          new Counts(
              atlas.site("A"),
              List.of(new CustomerRateSample("c", mbps, List.of(new RouteShare(detour, 1)), null)),
              List.of(new PortLoadSample(portAc, 0, 7, 0, null))));
      context.advanceClock(config.slotNs());
      forecasts = takeAll(Outlook.class);
    }
    return forecasts;
  }

  private static double[] createRamp(double slopeMbps) {
    return IntStream.range(0, 15).mapToDouble(slot -> 10 + slopeMbps * slot).toArray();
  }

  @Test
  void sumsTheForecastsAlongTheRoute() {
    assertThat(runSlots(3, createRamp(3)))
        .map(forecast -> forecast.port() + " " + forecast.mbps())
        .containsExactly("A>C 65.0", "C>B 58.0");
    assertThat(outcomes)
        .isNotEmpty()
        .allMatch(outcome -> outcome.forecastMbps() == outcome.actualMbps());
    assertThat(levels).isNotEmpty().allMatch(level -> level.level() == 7);
  }

  @Test
  void sendsNoForecastOfARiseBelowTwoPercent() {
    assertThat(runSlots(0.5, createRamp(0.5))).isEmpty();
    assertThat(outcomes).isNotEmpty();
  }

  @Test
  void sendsNoForecastWhileItsErrorExceedsThatOfPersistence() {
    assertThat(runSlots(3, createRamp(0))).isEmpty();
    assertThat(outcomes).isNotEmpty();
  }
}
