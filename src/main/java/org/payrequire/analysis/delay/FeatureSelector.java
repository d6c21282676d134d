package org.payrequire.analysis.delay;

import static org.payrequire.analysis.delay.FeatureSelectionMode.ALL;
import static org.payrequire.analysis.delay.FeatureSelectionMode.BACKWARD;
import static org.payrequire.analysis.delay.FeatureSelectionMode.PARETO;
import static org.payrequire.analysis.delay.FeatureSelectionMode.RELIEF;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;
import org.jspecify.annotations.Nullable;
import org.payrequire.delay.DelayMethod;
import org.payrequire.io.ProgressListener;
import org.payrequire.ml.Dataset;
import org.payrequire.ml.Regressor;
import org.payrequire.ml.Trainer;
import org.payrequire.ml.evaluation.CrossValidation;
import org.payrequire.ml.evaluation.RReliefF;
import org.payrequire.ml.evaluation.RegressionMetrics;
import org.payrequire.ml.kernel.NearestNeighbours;
import org.payrequire.ml.tree.ExtraTrees;
import org.payrequire.statistics.NullableMetric;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Seed;

/**
 * Ranks the inputs and selects a subset by cross-validating a fast proxy model on the training
 * rows. The proxy is k-NN for the paper's methods, as the paper recommends, and a few extra trees
 * for {@code auto}.
 */
final class FeatureSelector {
  static final int WORK_UNITS = 3;

  private static final int MAX_CELLS = 50_000;
  private static final int MIN_ROWS = 500;

  /** Backward elimination drops this fraction of the inputs at a step, and at least one. */
  private static final double ELIMINATION_SHARE = 0.12;

  /** Inputs are irrelevant if permuting them adds less than this fraction to the error. */
  private static final double MIN_IMPORTANCE_SHARE = 0.02;

  /** As in the paper, fewer inputs are worth a slightly larger error. */
  private static final double MAX_ERROR_RATIO = 1.025;

  /** An input leaks the target if a model on it alone has at most this relative error. */
  private static final double LEAKAGE_ERROR = 0.03;

  private static final double LEAKAGE_CORRELATION = 0.99;

  private final Dataset data;
  private final List<String> names;
  private final Seed seed;
  private final Trainer<? extends Regressor> proxyTrainer;
  private final double totalSumOfSquares;
  private final double[] relief;
  private final double[] importance;
  private final List<Trial> steps = new ArrayList<>();
  private final Trial reliefTrial;
  private final Trial paretoTrial;
  private final List<Rank> ranking;

  /**
   * The importance measures of one input.
   *
   * @param importance the increase in relative error when its values are permuted
   * @param singleInputError the relative error of a model that has no other input
   */
  record Rank(
      String predictor,
      @Nullable Double relief,
      @Nullable Double importance,
      @JsonProperty("alone") @Nullable Double singleInputError,
      @JsonProperty("gives_away") boolean leaksTarget) {}

  /** One set of inputs and its cross-validated relative error. */
  record Subset(
      FeatureSelectionMode selection, List<String> predictors, @Nullable Double relativeError) {}

  private record Trial(int[] inputs, double[] residuals) {
    double sumSquares() {
      return StatUtils.sumSq(residuals);
    }
  }

  FeatureSelector(
      Dataset all, List<String> names, DelayStudyConfig config, ProgressListener progress) {
    data = all.subsample(Math.max(MIN_ROWS, MAX_CELLS / all.countInputs()));
    this.names = names;
    seed = config.seed().named("screening");
    Trainer<Regressor> knn = (training, unused) -> NearestNeighbours.fitRegressor(training, 5);
    proxyTrainer = config.method() == DelayMethod.AUTO ? new ExtraTrees(12, 5) : knn;
    totalSumOfSquares = data.size() * StatUtils.populationVariance(data.targets());
    relief = RReliefF.computeWeights(all, config.neighbours());
    reliefTrial = validateSubset(RReliefF.selectTopInputs(relief));
    importance = new double[names.size()];
    CrossValidation folds = CrossValidation.ofBlocks(data, DelayMethod.FOLD_COUNT);
    folds
        .fitFolds((fold, training) -> computePermutationImportance(folds, fold, training))
        .forEach(increases -> Vectors.addScaled(importance, 1 / totalSumOfSquares, increases));
    progress.advance(1);
    paretoTrial = validateSubset(RReliefF.selectTopInputs(importance));
    int[] order = Vectors.argsortDescending(importance);
    int count = order.length;
    while (count > 0) {
      steps.add(validateSubset(Arrays.copyOf(order, count)));
      count -= (int) Math.max(1, ELIMINATION_SHARE * count);
    }
    progress.advance(1);
    ranking = Arrays.stream(Vectors.argsortDescending(relief)).mapToObj(this::rankInput).toList();
    progress.advance(1);
  }

  /** Returns the increase in squared error when each input is permuted (Breiman, 2001). */
  private double[] computePermutationImportance(CrossValidation folds, int fold, Dataset training) {
    Dataset testSet = folds.getTestSet(fold);
    Regressor model = proxyTrainer.fit(training, seed);
    int[] permutation = Vectors.listIndices(testSet.size());
    Vectors.shuffle(permutation, seed.numbered(fold).random());
    double[] increases = new double[testSet.countInputs()];
    for (int row = 0; row < testSet.size(); row++) {
      double[] inputs = testSet.rows()[row].clone();
      double before = testSet.targets()[row] - model.predict(inputs);
      for (int input = 0; input < inputs.length; input++) {
        inputs[input] = testSet.rows()[permutation[row]][input];
        double after = testSet.targets()[row] - model.predict(inputs);
        increases[input] += after * after - before * before;
        inputs[input] = testSet.rows()[row][input];
      }
    }
    return increases;
  }

  private Trial validateSubset(int[] inputs) {
    int[] sorted = Arrays.stream(inputs).sorted().toArray();
    var validation = CrossValidation.ofBlocks(data.selectInputs(sorted), DelayMethod.FOLD_COUNT);
    return new Trial(
        sorted, validation.computeResiduals((fold, rows) -> proxyTrainer.fit(rows, seed)));
  }

  private Rank rankInput(int input) {
    double singleInputError = validateSubset(new int[] {input}).sumSquares() / totalSumOfSquares;
    double[] values = Vectors.getColumn(data.rows(), input);
    double correlation = new SpearmansCorrelation().correlation(values, data.targets());
    return new Rank(
        names.get(input),
        NullableMetric.roundOrNull(relief[input]),
        NullableMetric.roundOrNull(importance[input]),
        NullableMetric.roundOrNull(singleInputError),
        singleInputError <= LEAKAGE_ERROR || Math.abs(correlation) >= LEAKAGE_CORRELATION);
  }

  /** Returns the inputs in descending order of RReliefF weight. */
  List<Rank> getRanking() {
    return ranking;
  }

  /** Returns each step of backward elimination, from all inputs down to one. */
  List<Subset> listEliminationSteps() {
    return steps.stream().map(step -> toSubset(BACKWARD, step)).toList();
  }

  List<Subset> listSubsets() {
    return Stream.of(ALL, RELIEF, BACKWARD, PARETO)
        .map(mode -> toSubset(mode, findTrial(mode)))
        .toList();
  }

  private Subset toSubset(FeatureSelectionMode mode, Trial trial) {
    List<String> predictors = Arrays.stream(trial.inputs).mapToObj(names::get).toList();
    return new Subset(
        mode, predictors, NullableMetric.roundOrNull(trial.sumSquares() / totalSumOfSquares));
  }

  /** Returns {@code mode}, or for {@code AUTO} the mode that it selects. */
  FeatureSelectionMode resolveMode(FeatureSelectionMode mode) {
    if (mode != FeatureSelectionMode.AUTO) {
      return mode;
    }
    FeatureSelectionMode best =
        reliefTrial.sumSquares() < findTrial(BACKWARD).sumSquares() ? RELIEF : BACKWARD;
    Trial reduced = findTrial(best);
    Trial all = steps.get(0);
    double droppedImportance =
        StatUtils.sum(importance) - StatUtils.sum(Vectors.select(importance, reduced.inputs));
    boolean dropsOnlyIrrelevantInputs =
        reduced.sumSquares() <= MAX_ERROR_RATIO * all.sumSquares()
            && droppedImportance < MIN_IMPORTANCE_SHARE * all.sumSquares() / totalSumOfSquares;
    boolean isBetter = RegressionMetrics.isSignificantlySmaller(reduced.residuals, all.residuals);
    return dropsOnlyIrrelevantInputs || isBetter ? best : ALL;
  }

  /** Returns the indices of the inputs that {@code mode} keeps, in ascending order. */
  int[] selectInputs(FeatureSelectionMode mode) {
    return findTrial(mode).inputs;
  }

  private Trial findTrial(FeatureSelectionMode mode) {
    return switch (mode) {
      case AUTO -> findTrial(resolveMode(mode));
      case ALL -> steps.get(0);
      case RELIEF -> reliefTrial;
      case PARETO -> paretoTrial;
      case BACKWARD -> {
        double minSquares = steps.stream().mapToDouble(Trial::sumSquares).min().orElseThrow();
        yield steps.stream()
            .filter(step -> step.sumSquares() <= MAX_ERROR_RATIO * minSquares)
            .min(Comparator.comparingInt(step -> step.inputs.length))
            .orElseThrow();
      }
    };
  }
}
