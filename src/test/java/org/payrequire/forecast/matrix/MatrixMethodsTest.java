package org.payrequire.forecast.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.payrequire.forecast.History;
import org.payrequire.forecast.HistoryFixtures;
import org.payrequire.forecast.MatrixForecastMethod;
import org.payrequire.forecast.RoutingMatrix;
import org.payrequire.io.ProgressListener;

class MatrixMethodsTest {
  /** Routers A and B send to C and D, and only the four edge counters are read. */
  private static final RoutingMatrix STAR =
      new RoutingMatrix(4, new int[][] {{0, 2}, {0, 3}, {1, 2}, {1, 3}});

  private static double[] estimateMatrix(
      MatrixForecastMethod method, List<History> flows, int training) {
    return fitPrefix(method, flows, training).forecast(flows);
  }

  private static MatrixForecastMethod.MatrixForecaster fitPrefix(
      MatrixForecastMethod method, List<History> flows, int training) {
    List<History> past = DbnstcsMethod.truncateFlows(flows, training);
    return method.fit(past, HistoryFixtures.createTask(1).withRouting(STAR), ProgressListener.NONE);
  }

  @Test
  void haarTransformEndsAtLatestRowAndIsInvertible() {
    HaarTransform split = HaarTransform.of(HistoryFixtures.of(9, 3, 1, 2, 6), 2);
    assertThat(split.low())
        .containsExactly(new double[] {4 / Math.sqrt(2), 8 / Math.sqrt(2)}, within(1e-12));
    assertThat(HaarTransform.invert(split.low()[1], split.high()[1], true))
        .isCloseTo(2, within(1e-12));
    assertThat(HaarTransform.invert(split.low()[1], split.high()[1], false))
        .isCloseTo(6, within(1e-12));
  }

  @Test
  void srmfImputesMissingValueFromCorrelatedFlows() {
    double[][] flows = new double[20][24];
    for (int flow = 0; flow < flows.length; flow++) {
      for (int slot = 0; slot < 24; slot++) {
        flows[flow][slot] = (10 + flow) * (5 + StrictMath.sin(slot / 2.0));
      }
    }
    Srmf srmf = new Srmf(flows);
    double expected = flows[7][9];
    flows[7][9] = Double.NaN;
    // The flow's own mean would be 17 off.
    assertThat(srmf.completeMatrix(flows)[7][9]).isCloseTo(expected, within(3.0));
  }

  @Test
  void dbnstcsFollowsATrendBeyondItsTrainingRange() {
    List<History> flows = List.of(HistoryFixtures.generateDays(8, row -> 100 + 2 * row));
    double expected = flows.get(0).last() + 2;

    // The low-pass half alone is 1 too high, and the latest value is 2 too low.
    assertThat(estimateMatrix(new DbnstcsMethod(), flows, 96)[0]).isCloseTo(expected, within(0.3));
  }

  @Test
  void dbnstcsBeatsSrmfOnNoisyFlows() {
    SplittableRandom random = new SplittableRandom(1);
    List<History> flows =
        Stream.generate(() -> HistoryFixtures.generateDays(20, row -> random.nextDouble(50, 150)))
            .limit(4)
            .toList();

    assertThat(computeTestError(new DbnstcsMethod(), flows))
        .isLessThan(0.95 * computeTestError(new SrmfMethod(), flows));
  }

  /** Trains on the first half of the rows, and returns the absolute error on the second half. */
  private static double computeTestError(MatrixForecastMethod method, List<History> flows) {
    int length = flows.get(0).length();
    var model = fitPrefix(method, flows, length / 2);
    double error = 0;
    for (int row = length / 2; row < length; row++) {
      double[] forecast = model.forecast(DbnstcsMethod.truncateFlows(flows, row));
      for (int flow = 0; flow < forecast.length; flow++) {
        error += Math.abs(forecast[flow] - flows.get(flow).at(row));
      }
    }
    return error;
  }

  @Test
  void tomogravitySharesEachSourceByWhatTheTargetsReceive() {
    List<History> flows = DoubleStream.of(30, 0, 10, 60).mapToObj(HistoryFixtures::of).toList();
    assertThat(estimateMatrix(new TomographyMethod.Tomogravity(), flows, 1))
        .containsExactly(new double[] {12, 18, 28, 42}, within(1e-6));
  }

  @Test
  void pcaRecoversAMatrixThatMovesAlongOneComponent() {
    double[] loadings = {1, -2, 3, 0.5};
    List<History> flows =
        Arrays.stream(loadings)
            .mapToObj(
                loading ->
                    HistoryFixtures.generateDays(
                        2, row -> 50 + loading * (row == 47 ? 12 : row % 5)))
            .toList();
    assertThat(estimateMatrix(new TomographyMethod.Pca(), flows, 40))
        .containsExactly(new double[] {62, 26, 86, 56}, within(1e-4));
  }
}
