package org.payrequire.analysis.quality;

import java.util.Arrays;
import java.util.List;
import org.payrequire.ml.Classifier;
import org.payrequire.ml.Dataset;
import org.payrequire.ml.Trainer;
import org.payrequire.ml.evaluation.CrossValidation;
import org.payrequire.ml.neural.Activation;
import org.payrequire.ml.neural.Backpropagation;
import org.payrequire.ml.neural.Mlp;
import org.payrequire.units.Seed;

/** Combines several classifiers of ordered classes, by voting or by stacking. */
record ClassifierEnsemble(List<Trainer<Classifier>> members, int classCount) {
  private static final int STACKING_FOLDS = 5;
  private static final int MAX_STACKING_ROWS = 10_000;
  private static final int COMBINER_STEPS = 1000;
  private static final int COMBINER_BATCH_SIZE = 32;
  private static final double COMBINER_LEARNING_RATE = 0.05;

  /** Returns the median vote, which is the majority's vote whenever a class has a majority. */
  Classifier fitVoting(Dataset data, Seed seed) {
    List<Classifier> voters = fitMembers(data, seed);
    return row ->
        voters.stream()
            .mapToInt(voter -> voter.classify(row))
            .sorted()
            .toArray()[voters.size() / 2];
  }

  /**
   * Returns a multinomial logistic regression on the members' votes. It is trained on out-of-fold
   * votes, so a member that memorises its training rows gains no weight by doing so.
   */
  Classifier fitStacking(Dataset data, Seed seed) {
    if (data.size() < STACKING_FOLDS) {
      return fitVoting(data, seed);
    }
    int partCount = (data.size() + MAX_STACKING_ROWS - 1) / MAX_STACKING_ROWS;
    Dataset subsample = CrossValidation.ofStrata(data, partCount, seed).getTestSet(0);
    CrossValidation folds = CrossValidation.ofStrata(subsample, STACKING_FOLDS, seed);
    List<List<Classifier>> votersByFold = folds.fitFolds((fold, rows) -> fitMembers(rows, seed));
    double[][] votes = new double[subsample.size()][];
    Arrays.setAll(
        votes, i -> encodeVotes(votersByFold.get(folds.foldOfRow()[i]), subsample.rows()[i]));
    int[] sizes = {members.size() * classCount, classCount};
    Mlp initial = new Mlp(sizes, Activation.RELU, new double[Mlp.countWeights(sizes)]);
    Classifier combiner =
        Backpropagation.ofSteps(
                COMBINER_STEPS,
                votes.length,
                COMBINER_BATCH_SIZE,
                COMBINER_LEARNING_RATE,
                1.0 / votes.length)
            .fitClassifier(initial, new Dataset(votes, subsample.targets()), seed);
    List<Classifier> voters = fitMembers(data, seed);
    return row -> combiner.classify(encodeVotes(voters, row));
  }

  private List<Classifier> fitMembers(Dataset data, Seed seed) {
    return members.stream().map(member -> member.fit(data, seed)).toList();
  }

  /** Returns the concatenated one-hot encodings of the votes. */
  private double[] encodeVotes(List<Classifier> voters, double[] row) {
    double[] votes = new double[voters.size() * classCount];
    for (int voter = 0; voter < voters.size(); voter++) {
      votes[voter * classCount + voters.get(voter).classify(row)] = 1;
    }
    return votes;
  }
}
