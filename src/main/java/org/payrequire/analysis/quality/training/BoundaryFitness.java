package org.payrequire.analysis.quality.training;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.payrequire.ml.Dataset;
import org.payrequire.ml.genetic.BatchForwardPass;
import org.payrequire.ml.genetic.GeneticSearch.Fitness;
import org.payrequire.statistics.Vectors;

/**
 * The error of a {@link BoundaryGenome}: a smooth hinge loss per row, with a penalty on steepness.
 * A row's margin is its logit, negated if its class is below the boundary. The loss is 0 from a
 * margin of 1, and tends to a straight line for negative margins, which bounds the effect of an
 * outlier. It is not thread-safe.
 *
 * <p>Few rows are near the boundary, and the others cannot tell two individuals apart. Mini-batches
 * are therefore drawn by importance sampling: rows with a small margin are drawn more often and
 * weighted less, which keeps the estimate unbiased.
 */
final class BoundaryFitness {

  private static final int MIN_BATCH_SIZE = 512;
  private static final int MAX_BATCH_SIZE = 2048;
  private static final int ROWS_PER_BATCH_ROW = 50;
  private static final int MAX_POOL_SIZE = 65_536;
  private static final int BATCHES_PER_POOL = 20;
  private static final double MIN_PRIORITY = 2e-4;
  private static final double BAND_WIDTH_PER_NORM = 0.005;
  private static final double NORM_PENALTY = 0.1;
  private static final double NOISE_PENALTY = 10;

  private final BoundaryGenome genome;
  private final Dataset samples;
  private final int boundary;
  private final SplittableRandom random;
  private final BatchForwardPass batch;
  private final float[] signs;
  private final float[] rowWeights;
  private final float[] losses;

  /** The rows from which batches are drawn, and the running sum of their priorities. */
  private final int[] pool;

  private final double[] cumulativePriorities;
  private int batchCount;

  /** Creates the fitness of the boundary between class {@code boundary} and the next. */
  BoundaryFitness(BoundaryGenome genome, Dataset samples, int boundary, SplittableRandom random) {
    this.genome = genome;
    this.samples = samples;
    this.boundary = boundary;
    this.random = random;
    int maxSize = Math.max(MIN_BATCH_SIZE, samples.size() / ROWS_PER_BATCH_ROW);
    int batchSize = Math.min(samples.size(), Math.min(MAX_BATCH_SIZE, maxSize));
    batch = new BatchForwardPass(samples.countInputs(), genome.unitCount(), batchSize);
    signs = new float[batchSize];
    rowWeights = new float[batchSize];
    losses = new float[batchSize];
    pool = Vectors.listIndices(Math.min(samples.size(), MAX_POOL_SIZE));
    cumulativePriorities = new double[pool.length + 1];
  }

  /** Returns the error of {@code genes} on all samples. It invalidates the current batch. */
  double computeFullError(float[] genes) {
    double loss = 0;
    for (float margin : computeMargins(genes, Vectors.listIndices(samples.size()))) {
      loss += computeLoss(margin);
    }
    return addPenalty(loss / samples.size(), genes);
  }

  /** Draws a batch near the boundary of {@code centre}, and returns the fitness on that batch. */
  Fitness drawBatch(float[] centre) {
    if (signs.length == samples.size()) {
      loadRows(pool, 0);
      Arrays.fill(rowWeights, 1f / signs.length);
      return this::computeBatchError;
    }
    if (batchCount++ % BATCHES_PER_POOL == 0) {
      refreshPool(centre);
    }
    double stratum = cumulativePriorities[pool.length] / signs.length;
    for (int i = 0; i < signs.length; i++) {
      int found = Arrays.binarySearch(cumulativePriorities, (i + random.nextDouble()) * stratum);
      int index = Math.min(pool.length - 1, found >= 0 ? found : -found - 2);
      double priority = cumulativePriorities[index + 1] - cumulativePriorities[index];
      loadRow(i, pool[index]);
      rowWeights[i] = (float) (stratum / priority / pool.length);
    }
    return this::computeBatchError;
  }

  private void refreshPool(float[] centre) {
    if (pool.length < samples.size()) {
      Arrays.setAll(
          pool,
          i -> (int) (((long) i * samples.size() + random.nextInt(samples.size())) / pool.length));
    }
    // The band widens with the norm, as the mutations do, so mutants stay within it.
    double bandWidth = 1 + BAND_WIDTH_PER_NORM * BoundaryGenome.computeNorm(centre);
    float[] margins = computeMargins(centre, pool);
    for (int i = 0; i < pool.length; i++) {
      double distance = Math.max(0, margins[i] - 1) / bandWidth;
      double squared = distance * distance;
      double priority = 1 / (1 + squared * squared) + MIN_PRIORITY;
      cumulativePriorities[i + 1] = cumulativePriorities[i] + priority;
    }
  }

  private float[] computeMargins(float[] genes, int[] rows) {
    float[] margins = new float[rows.length];
    for (int first = 0; first < rows.length; first += signs.length) {
      int count = loadRows(rows, first);
      float[] logits = computeLogits(genes);
      for (int i = 0; i < count; i++) {
        margins[first + i] = signs[i] * logits[i];
      }
    }
    return margins;
  }

  /** Fills the batch from index {@code first} of {@code rows}, and returns the number loaded. */
  private int loadRows(int[] rows, int first) {
    int count = Math.min(signs.length, rows.length - first);
    for (int i = 0; i < count; i++) {
      loadRow(i, rows[first + i]);
    }
    return count;
  }

  private void loadRow(int batchIndex, int row) {
    batch.setRow(batchIndex, samples.rows()[row]);
    signs[batchIndex] = samples.targets()[row] > boundary ? 1 : -1;
  }

  private float[] computeLogits(float[] genes) {
    float[] weights = genome.decodeWeights(genes);
    batch.computeHiddenLayer(weights);
    return batch.computeOutput(weights, 0);
  }

  private double computeBatchError(float[] genes) {
    float[] logits = computeLogits(genes);
    // The sum has its own loop, because the JIT compiler does not vectorise a float reduction.
    for (int i = 0; i < losses.length; i++) {
      losses[i] = rowWeights[i] * computeLoss(signs[i] * logits[i]);
    }
    float total = 0;
    for (float loss : losses) {
      total += loss;
    }
    return addPenalty(total, genes);
  }

  private static float computeLoss(float margin) {
    float shortfall = (1 - margin + Math.abs(1 - margin)) * 0.5f;
    return shortfall * shortfall / (1 + shortfall);
  }

  /** The penalty grows with the loss, so noisy ratings get a smoother boundary than a formula. */
  private double addPenalty(double meanLoss, float[] genes) {
    double rate = NORM_PENALTY + NOISE_PENALTY * meanLoss;
    return meanLoss + rate * BoundaryGenome.computeNorm(genes) / samples.size();
  }
}
