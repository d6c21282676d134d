package org.payrequire.delay;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.math3.stat.StatUtils;
import org.payrequire.delay.DelayModel.EnsembleMember;
import org.payrequire.io.ProgressListener;
import org.payrequire.ml.Dataset;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Seed;

/** A delay prediction method: the stacking ensemble, the paper's three, or the training mean. */
public enum DelayMethod {
  AUTO,
  MLP,
  SVR,
  KNN,
  MEAN;

  /** The number of contiguous folds in every cross-validation of a delay model. */
  public static final int FOLD_COUNT = 4;

  /** Returns the number of progress units that {@link #fit} reports. */
  public int countWorkUnits() {
    return this == AUTO ? StackingEnsemble.WORK_UNITS + 1 : 1;
  }

  /**
   * Returns the targets that this method learns. Under a split by time, {@code auto} caps them. A
   * level that only one fold reaches is never in both a training set and its test set, so no
   * validation shows that it recurs. The cap is the other folds' range, extended by its width.
   *
   * @param targets the training targets, in time order if {@code isTimeSplit}
   */
  public double[] capTargets(double[] targets, boolean isTimeSplit) {
    if (this != AUTO || !isTimeSplit) {
      return targets;
    }
    double[] foldMaxima = Vectors.generate(FOLD_COUNT, fold -> Double.NEGATIVE_INFINITY);
    for (int row = 0; row < targets.length; row++) {
      int fold = (int) ((long) row * FOLD_COUNT / targets.length);
      foldMaxima[fold] = Math.max(foldMaxima[fold], targets[row]);
    }
    Arrays.sort(foldMaxima);
    double cap = 2 * foldMaxima[FOLD_COUNT - 2] - StatUtils.min(targets);
    return Vectors.map(targets, target -> Math.min(target, cap));
  }

  /**
   * * Fits the members of a model to {@code data}, whose targets must be standardised.
   *
   * @param isTimeSplit whether the model will be tested on a later period than {@code data}
   */
  public List<EnsembleMember> fit(
      Dataset data, boolean isTimeSplit, Seed seed, ProgressListener progress) {
    List<EnsembleMember> members =
        switch (this) {
          case AUTO -> StackingEnsemble.fit(data, isTimeSplit, seed, progress);
          case MEAN -> List.of();
          case MLP, SVR, KNN ->
              List.of(
                  new EnsembleMember(toString(), 1, BaseLearner.valueOf(name()).fit(data, seed)));
        };
    progress.advance(1);
    return members;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
