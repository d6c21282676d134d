package org.payrequire.analysis.delay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.payrequire.delay.DelayMethod;
import org.payrequire.delay.DelayModel;
import org.payrequire.ml.Dataset;
import org.payrequire.ml.evaluation.RReliefF;
import org.payrequire.statistics.RankTests;

/** The expected values of the significance tests come from SciPy. */
class DelayStatisticsTest {
  private static final double[][] ABSOLUTE_ERRORS = {
    {1, 2, 3, 4, 2, 6, 1, 3, 5, 2, 1, 4},
    {2, 2, 5, 3, 6, 9, 4, 5, 5, 7, 3, 8},
    {3, 1, 5, 6, 6, 7, 2, 9, 8, 7, 1, 9}
  };

  private final RankTests tests = RankTests.of(List.of("mlp", "svr", "knn"), ABSOLUTE_ERRORS);

  @Test
  void friedmanIsCorrectedForTies() {
    assertThat(tests.friedman().chiSquare()).isCloseTo(10.4285714, within(1e-6));
    assertThat(tests.friedman().p()).isCloseTo(0.005438317, within(1e-8));
  }

  @Test
  void wilcoxonDropsZerosAndAppliesBonferroniCorrection() {
    RankTests.Wilcoxon first = tests.wilcoxon().get(0);
    assertThat(first.z()).isNegative();
    assertThat(first.p()).isCloseTo(0.007760997, within(1e-8));
    assertThat(first.bonferroniP()).isCloseTo(3 * 0.007760997, within(1e-8));
    assertThat(tests.wilcoxon().get(2).p()).isCloseTo(0.511316227, within(1e-8));
    assertThat(tests.wilcoxon())
        .map(RankTests.Wilcoxon::significant)
        .startsWith(true)
        .endsWith(false);
  }

  @Test
  void selectionsAreComparedByPredictionsAndByAbsoluteErrors() {
    double[] actual = {10, 12, 15, 11, 20, 18, 14, 13};
    double[][] predictions = {
      {11, 15, 13, 16, 24, 17, 20, 20},
      {10, 13, 16, 10, 22, 18, 13, 16},
      {8, 10, 16, 7, 17, 13, 15, 9}
    };
    var model =
        new DelayModel(
            2, DelayMethod.KNN, DelayModel.Target.of("delay", actual), 0, 0, List.of(), List.of());
    var comparison = SelectionComparison.of(List.of(model, model, model), actual, predictions);
    assertThat(comparison.predictions().friedman().chiSquare()).isCloseTo(7.1612903, within(1e-6));
    assertThat(comparison.predictions().wilcoxon())
        .map(RankTests.Wilcoxon::p)
        .containsExactly(0.10646594, 0.020550302, 0.033645363);
    assertThat(comparison.absoluteErrors().friedman().p()).isCloseTo(0.003236272, within(1e-8));
    assertThat(comparison.absoluteErrors().wilcoxon())
        .filteredOn(RankTests.Wilcoxon::significant)
        .map(pair -> pair.first() + " " + pair.second())
        .containsExactly("relief backward");
  }

  @Test
  void scoreHasPearsonAndKolmogorovSmirnovStatistics() {
    DelayScore score = DelayScore.of(DelayMethod.KNN, ABSOLUTE_ERRORS[0], ABSOLUTE_ERRORS[1]);
    assertThat(score.pearson()).isCloseTo(0.604339406, within(1e-8));
    assertThat(score.kolmogorovSmirnov()).isCloseTo(0.148525544, within(1e-8));
    assertThat(score.normalErrors()).isTrue();
    assertThat(score.medianError()).isEqualTo(2);
  }

  @Test
  void reliefWeightIsPositiveOnlyForRelevantInput() {
    Dataset square =
        new Dataset(new double[][] {{0, 0}, {5, 0}, {0, 2}, {5, 2}}, new double[] {0, 3, 0, 3});
    assertThat(RReliefF.computeWeights(square, 2)).containsExactly(1, -1);
  }

  @Test
  void reliefDetectsInteractingInputs() {
    SplittableRandom random = new SplittableRandom(1);
    double[][] rows =
        Stream.generate(() -> random.doubles(5, -1, 1).toArray())
            .limit(600)
            .toArray(double[][]::new);
    double[] targets = Arrays.stream(rows).mapToDouble(x -> Math.signum(x[1] * x[3])).toArray();
    assertThat(RReliefF.selectTopInputs(RReliefF.computeWeights(new Dataset(rows, targets), 10)))
        .containsExactlyInAnyOrder(1, 3);
  }

  @Test
  void topInputsHoldEightyPercentOfPositiveWeight() {
    assertThat(RReliefF.selectTopInputs(new double[] {1, -9, 5, 0.5, 3.5})).containsExactly(2, 4);
    assertThat(RReliefF.selectTopInputs(new double[] {-2, -1})).containsExactly(1);
  }
}
