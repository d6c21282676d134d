package org.payrequire.agents.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.payrequire.agents.DemandForecast;
import org.payrequire.forecast.AbstractForecastMethod;
import org.payrequire.forecast.ForecastMethod;
import org.payrequire.forecast.ForecastOptions;
import org.payrequire.forecast.Grid;
import org.payrequire.forecast.History;
import org.payrequire.forecast.MatrixForecastMethod;
import org.payrequire.forecast.Provisioning;
import org.payrequire.forecast.Task;
import org.payrequire.io.ProgressListener;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Seed;
import org.payrequire.units.Time;

/** Tests the series together with the models and the group that forecast them. */
class OnlineForecastSeriesTest {
  private int slotCount;

  private static SeriesGroup<String> createGroup(ForecastMethod method, Provisioning provisioning) {
    Grid timeIndex = new Grid(Instant.EPOCH, new Time(Time.HOUR));
    var options = new ForecastOptions(4, provisioning);
    return new SeriesGroup<>(
        new PredictorSettings(method, options, timeIndex, 0, new Seed(1)), Map.of());
  }

  private static SeriesGroup<String> createGroup(double slopeMbps) {
    return createGroup(new RampForecastMethod(slopeMbps), Provisioning.LEVEL);
  }

  private OnlineForecastSeries completeSlots(SeriesGroup<String> group, double... samples) {
    for (double sample : samples) {
      group.recordSample("a", sample);
      group.updateForecasts(++slotCount, List.of(group.getSeries("a")));
    }
    return group.getSeries("a");
  }

  @Test
  void repeatsTheLatestSampleUntilItCanForecast() {
    SeriesGroup<String> group = createGroup(5);
    assertThat(completeSlots(group, 10).getForecast()).isEqualTo(DemandForecast.ofConstant(10));
    assertThat(group.getSeries("a").canForecast()).isFalse();
    assertThat(completeSlots(group, 20).getForecast()).isEqualTo(new DemandForecast(25, 30, 0));
  }

  @Test
  void clampsANegativeForecast() {
    assertThat(completeSlots(createGroup(-50), 10, 10).getForecast().currentSlotMbps()).isZero();
  }

  /** The maximum of 70 makes each of the seven levels 10 wide. */
  @ParameterizedTest
  @CsvSource({"LEVEL, 30, 7", "POINT, 23, 0"})
  void provisionsTheLevelOrThePointForecast(
      Provisioning provisioning, double expectedMbps, double expectedSurgeMbps) {
    var series = completeSlots(createGroup(new RampForecastMethod(0), provisioning), 70, 23);
    assertThat(series.getProvisionedValue()).isEqualTo(expectedMbps);
    assertThat(series.getForecast()).isEqualTo(new DemandForecast(23, 23, expectedSurgeMbps));
    assertThat(series.createLevelForecast("a", null).level()).isEqualTo(3);
  }

  @Test
  void selectsTheNextLevelIfErrorsOftenReachIt() {
    double[] samples =
        IntStream.range(0, 60).mapToDouble(slot -> slot % 2 == 0 ? 24 : 28).toArray();
    SeriesGroup<String> group = createGroup(0);
    completeSlots(group, 70);
    assertThat(completeSlots(group, samples).getProvisionedValue()).isEqualTo(40);
  }

  @Test
  void estimatesTheQuantileOfUniformErrors() {
    ForecastErrors errors = new ForecastErrors();
    double meanOffset =
        new SplittableRandom(1)
            .doubles(20_000, -1, 1)
            .map(
                error -> {
                  errors.recordError(error);
                  return errors.getQuantileOffset();
                })
            .average()
            .orElseThrow();
    assertThat(meanOffset).isCloseTo(2 * 13.0 / 16 - 1, within(0.03));
  }

  @Test
  void passesAllSeriesToAMatrixMethodAndAddsALaterOne() {
    SeriesGroup<String> group = createGroup(new MatrixSumMethod(), Provisioning.POINT);
    assertThat(completeSlots(group, 10).getForecast().currentSlotMbps()).isEqualTo(10);
    group.recordSample("b", 1);
    List<Double> forecasts = new ArrayList<>();
    group.updateForecasts(
        2, (key, series) -> forecasts.add(series.getForecast().currentSlotMbps()));
    assertThat(forecasts).containsExactly(11.0, 11.0);
  }

  @Test
  void ignoresTheRisesOfAMatrixMethodThatWereFalseInItsHistory() {
    SeriesGroup<String> group = createGroup(new MatrixSumMethod(), Provisioning.POINT);
    for (int slot = 1; slot <= 12; slot++) {
      group.recordSample("a", 70);
      group.recordSample("b", 7);
      group.updateForecasts(slot, (key, series) -> {});
    }
    // The false rise of 7 is within the level width of 10, so only the backtest detects it.
    assertThat(group.getSeries("a").getForecast().peakMbps()).isEqualTo(70);
  }

  /** Forecasts every series as the sum of the latest values of all. */
  private static final class MatrixSumMethod extends AbstractForecastMethod
      implements MatrixForecastMethod {
    MatrixSumMethod() {
      super("sum", "the sum of the latest row");
    }

    @Override
    public int rowsNeeded(Grid grid, Task task) {
      return 1;
    }

    @Override
    public MatrixForecaster fit(List<History> training, Task task, ProgressListener progress) {
      return matrix ->
          Vectors.generate(
              matrix.size(), index -> matrix.stream().mapToDouble(History::last).sum());
    }
  }
}
