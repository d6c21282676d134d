package org.payrequire.statistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.ranking.NaturalRanking;
import org.jspecify.annotations.Nullable;

/**
 * Non-parametric tests of whether methods differ in their values on the same rows. Both tests are
 * corrected for ties, unlike the Wilcoxon test of Commons Math.
 */
public record RankTests(Friedman friedman, List<Wilcoxon> wilcoxon) {
  private static final double SIGNIFICANCE_LEVEL = 0.05;

  /** The test of all methods at once. */
  public record Friedman(@Nullable Double chiSquare, int df, @Nullable Double p) {}

  /**
   * The signed-rank test of a pair, two-sided, by the normal approximation.
   *
   * @param z below 0 where the first has the smaller values
   * @param bonferroniP p times the number of pairs
   */
  public record Wilcoxon(
      String first,
      String second,
      @Nullable Double z,
      @Nullable Double p,
      @Nullable Double bonferroniP,
      boolean significant) {}

  /** Runs the tests on the absolute errors of {@code predictions}, which has a row per method. */
  public static RankTests ofErrors(List<String> methods, double[] actual, double[][] predictions) {
    return of(
        methods,
        Vectors.extractRows(
            List.of(predictions), row -> Vectors.map(Vectors.subtract(actual, row), Math::abs)));
  }

  /** Runs the tests. {@code samples} has one row per method. */
  public static RankTests of(List<String> methods, double[][] samples) {
    int pairCount = methods.size() * (methods.size() - 1) / 2;
    List<Wilcoxon> tests = new ArrayList<>();
    for (int a = 0; a < samples.length; a++) {
      for (int b = a + 1; b < samples.length; b++) {
        double z = computeSignedRankZ(Vectors.subtract(samples[a], samples[b]));
        double p = Erf.erfc(Math.abs(z) / Math.sqrt(2));
        tests.add(
            new Wilcoxon(
                methods.get(a),
                methods.get(b),
                NullableMetric.roundOrNull(z),
                roundPValue(p),
                roundPValue(Math.min(1, p * pairCount)),
                p * pairCount < SIGNIFICANCE_LEVEL));
      }
    }
    return new RankTests(runFriedmanTest(samples), tests);
  }

  /** The sum of signed ranks over its standard deviation. Differences of zero are left out. */
  private static double computeSignedRankZ(double[] allDifferences) {
    double[] differences =
        Arrays.stream(allDifferences).filter(difference -> difference != 0).toArray();
    if (differences.length == 0) {
      return 0;
    }
    double[] ranks = new NaturalRanking().rank(Vectors.map(differences, Math::abs));
    return Vectors.dot(ranks, Vectors.map(differences, Math::signum))
        / Math.sqrt(StatUtils.sumSq(ranks));
  }

  /** Conover's form: k - 1 times the squared sums of centred ranks, over all their squares. */
  private static Friedman runFriedmanTest(double[][] samples) {
    int df = samples.length - 1;
    double[] sums = new double[samples.length];
    double squares = 0;
    for (double[] values : Vectors.transpose(samples)) {
      double[] centred = Vectors.map(new NaturalRanking().rank(values), r -> r - (df + 2) / 2.0);
      Vectors.addScaled(sums, 1, centred);
      squares += StatUtils.sumSq(centred);
    }
    double chiSquare = squares == 0 ? 0 : df * StatUtils.sumSq(sums) / squares;
    double p = Gamma.regularizedGammaQ(df / 2.0, chiSquare / 2);
    return new Friedman(NullableMetric.roundOrNull(chiSquare), df, roundPValue(p));
  }

  /** Rounds to nine decimals, below which the approximations are not meaningful. */
  private static @Nullable Double roundPValue(double p) {
    return NullableMetric.roundOrNull(Math.rint(p * 1e9) / 1e9);
  }
}
