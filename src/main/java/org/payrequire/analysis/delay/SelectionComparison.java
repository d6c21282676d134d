package org.payrequire.analysis.delay;

import java.util.ArrayList;
import java.util.List;
import org.payrequire.delay.DelayModel;
import org.payrequire.delay.FeatureEncoder;
import org.payrequire.statistics.RankTests;

/**
 * The paper's comparison of its three input selections: a k-NN model on the inputs of each, tested
 * on the same rows.
 *
 * @param predictions the tests of the predicted values, as in the paper
 * @param absoluteErrors the tests of the absolute errors, which tell which selection is better
 */
record SelectionComparison(
    List<FeatureSelector.Subset> models, RankTests predictions, RankTests absoluteErrors) {
  static final List<FeatureSelectionMode> MODES =
      List.of(
          FeatureSelectionMode.RELIEF, FeatureSelectionMode.BACKWARD, FeatureSelectionMode.PARETO);

  /** Compares {@code models}, one for each of {@link #MODES}, by their test {@code predictions}. */
  static SelectionComparison of(List<DelayModel> models, double[] actual, double[][] predictions) {
    List<FeatureSelector.Subset> subsets = new ArrayList<>();
    for (int i = 0; i < predictions.length; i++) {
      DelayModel model = models.get(i);
      List<String> inputs = model.inputs().stream().map(FeatureEncoder::name).toList();
      DelayScore score = DelayScore.of(model.method(), actual, predictions[i]);
      subsets.add(new FeatureSelector.Subset(MODES.get(i), inputs, score.relativeError()));
    }
    List<String> names = MODES.stream().map(String::valueOf).toList();
    return new SelectionComparison(
        subsets, RankTests.of(names, predictions), RankTests.ofErrors(names, actual, predictions));
  }
}
