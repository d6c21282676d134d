package org.payrequire.quality;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.payrequire.analysis.quality.SampleGenerator;
import org.payrequire.ml.Dataset;
import org.payrequire.ml.evaluation.ConfusionMatrix;
import org.payrequire.units.Grade;
import org.payrequire.units.Measures;
import org.payrequire.units.Seed;

class BundledModelTest {
  private final Grader grader = Graders.named("ga-mlp");

  @ParameterizedTest
  @EnumSource
  void matchesReferenceOnNewSamplesWithinOneGrade(SampleGenerator range) {
    List<Measures> samples = range.drawSamples(20_000, new Seed(2027));
    Dataset data = RandomMeasures.labelWithReference(samples);
    ConfusionMatrix confusion = ConfusionMatrix.of(5, data, CsvClassifier.of(grader).classifier());

    assertThat(confusion.getAccuracy()).isGreaterThanOrEqualTo(0.98);
    assertThat(confusion.getAccuracyWithin(1)).isEqualTo(1);
  }

  @Test
  void delayBoundariesAreWithinFivePercentOnUncongestedPaths() {
    Grader reference = new ReferenceQoeModel();
    for (Measures sample : SampleGenerator.CALM.drawSamples(20_000, new Seed(7))) {
      if (sample.bandwidthMbps() >= 20 && sample.bandwidthMbps() <= 300 && sample.loss() == 0) {
        assertThat(grader.grade(sample))
            .as(sample::toString)
            .isBetween(
                reference.grade(scaleDelay(sample, 1.05)),
                reference.grade(scaleDelay(sample, 0.95)));
      }
    }
  }

  private static Measures scaleDelay(Measures sample, double factor) {
    return new Measures(
        sample.delayMs() * factor, sample.bandwidthMbps(), sample.loss(), sample.jitterMs());
  }

  /** The margins are those of {@code SlaEvaluator}. */
  @Test
  void safetyMarginCoversErrorsInTheCalmRange() {
    Grader reference = new ReferenceQoeModel();
    for (Measures sample : SampleGenerator.CALM.drawSamples(20_000, new Seed(8))) {
      Measures worse =
          new Measures(
              sample.delayMs() * 1.05,
              sample.bandwidthMbps() * 0.96,
              sample.loss() * 1.2,
              sample.jitterMs() * 1.05);
      assertThat(grader.grade(worse))
          .as(sample::toString)
          .isLessThanOrEqualTo(reference.grade(sample));
    }
  }

  @Test
  void worseMeasureNeverRaisesGrade() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 100_000; i++) {
      Measures sample = RandomMeasures.draw(random);
      Measure changedMeasure = Measure.ALL.get(i % 4);
      double factor = 1 + StrictMath.pow(10, random.nextDouble(-3, i % 3 == 0 ? 40 : 1));
      double change = changedMeasure.isHigherBetter() ? 1 / factor : factor;
      Measures worse =
          Measure.buildMeasures(
              measure -> measure.getValue(sample) * (measure == changedMeasure ? change : 1));

      assertThat(grader.grade(worse)).isLessThanOrEqualTo(grader.grade(sample));
    }
    assertThat(GraderModelFile.readBundled().isMonotone()).isTrue();
  }

  @Test
  void gradesExtremeImpairmentOneAndPerfectPathFive() {
    assertThat(
            List.of(
                new Measures(1e9, 1e9, 0, 0),
                new Measures(Double.POSITIVE_INFINITY, 1e9, 0, 0),
                new Measures(0, 1e-9, 0, 0),
                new Measures(0, 0, 0, 0),
                new Measures(0, 1e9, 0.9, 0),
                new Measures(0, 1e9, 0, 1e9),
                new Measures(Double.NaN, 1e9, 0, 0)))
        .allMatch(sample -> grader.grade(sample) == Grade.ONE);
    assertThat(grader.grade(Measures.EMPTY)).isEqualTo(Grade.FIVE);
  }

  @Test
  void cellCacheMatchesNetwork() {
    GraderModel model = GraderModelFile.readBundled();
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 100_000; i++) {
      Measures sample = RandomMeasures.draw(random);
      double[] row = {sample.delayMs(), sample.bandwidthMbps(), sample.loss(), sample.jitterMs()};
      assertThat(grader.grade(sample)).isEqualTo(Grade.ALL.get(model.classify(row)));
    }
  }
}
