package org.payrequire.analysis.quality.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.payrequire.analysis.quality.SampleGenerator;
import org.payrequire.io.ProgressListener;
import org.payrequire.ml.Dataset;
import org.payrequire.ml.genetic.EvolutionStrategy;
import org.payrequire.quality.GraderModel;
import org.payrequire.quality.InputColumn;
import org.payrequire.quality.Measure;
import org.payrequire.quality.RandomMeasures;
import org.payrequire.quality.RatingScale;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Seed;

class EvolutionTrainerTest {
  private static RatedSamples drawSamples(int count, long seed) {
    Dataset data =
        RandomMeasures.labelWithReference(SampleGenerator.USUAL.drawSamples(count, new Seed(seed)));
    return new RatedSamples(InputColumn.DEFAULTS, RatingScale.GRADES, data);
  }

  private static GraderTrainer createTrainer(int populationSize, int generations) {
    var strategy = new EvolutionStrategy(populationSize, generations);
    return new GraderTrainer(TrainingMethod.EVOLUTION, 18, InputScaling.LOG, strategy, 0, 1);
  }

  @Test
  void accuracyOnNewSamplesComesFromTheGenerations() {
    RatedSamples training = drawSamples(2000, 1);
    RatedSamples test = drawSamples(2000, 2);

    GraderModel evolved = createTrainer(48, 400).train(training, ProgressListener.NONE);
    GraderModel initial = createTrainer(48, 1).train(training, ProgressListener.NONE);

    assertThat(test.computeConfusion(evolved).getAccuracy()).isGreaterThan(0.94);
    assertThat(test.computeConfusion(initial).getAccuracy()).isLessThan(0.6);
  }

  @Test
  void modelIsMonotoneEvenIfTheRatingsAreNot() {
    RatedSamples samples = drawSamples(200, 1);
    Dataset reversed = samples.data().mapTargets(target -> target < 3 ? 2 - target : target);
    GraderModel model =
        createTrainer(16, 100).train(samples.withData(reversed), ProgressListener.NONE);

    assertThat(model.isMonotone()).isTrue();
    for (double[] row : samples.data().rows()) {
      for (Measure measure : Measure.ALL) {
        double[] worse = row.clone();
        worse[measure.ordinal()] *= measure.isHigherBetter() ? 0.3 : 3;
        assertThat(model.classify(worse)).isLessThanOrEqualTo(model.classify(row));
      }
    }
  }

  @Test
  void restartsAreIndependentOfThreadCountAndReportEachGenerationOnce() throws Exception {
    RatedSamples samples = drawSamples(30, 1);
    GraderTrainer trainer = createTrainer(4, 1201);
    ForkJoinPool pool = new ForkJoinPool(1);
    GraderModel singleThreaded =
        pool.submit(() -> trainer.train(samples, ProgressListener.NONE)).get();
    pool.shutdown();
    AtomicLong workUnits = new AtomicLong();

    GraderModel parallel = trainer.train(samples, workUnits::addAndGet);

    assertThat(parallel.network().weights()).isEqualTo(singleThreaded.network().weights());
    assertThat(workUnits).hasValue(trainer.countWorkUnits());
  }

  /** The row count exceeds the pool from which batches are drawn. */
  @Test
  void meanBatchErrorMatchesErrorOnAllRows() {
    SplittableRandom random = new SplittableRandom(1);
    double[][] rows = new double[70_000][];
    Arrays.setAll(rows, row -> new double[] {random.nextDouble()});
    Dataset data =
        new Dataset(rows, Vectors.generate(rows.length, row -> rows[row][0] < 0.5 ? 1 : 0));
    var genome = new BoundaryGenome(List.of(InputColumn.ofNumbers("x")), 1);
    var fitness = new BoundaryFitness(genome, data, 0, random);
    float[] centre = {100, 0, 50};
    float[] mutant = {100, 0, 53};

    double[] errors =
        Vectors.generate(100, batch -> fitness.drawBatch(centre).computeError(mutant));

    assertThat(StatUtils.mean(errors))
        .isCloseTo(fitness.computeFullError(mutant), withinPercentage(2));
  }
}
