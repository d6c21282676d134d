package org.payrequire.analysis.quality;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.payrequire.analysis.quality.training.InputScaling;
import org.payrequire.analysis.quality.training.RatedSamples;
import org.payrequire.ml.Classifier;
import org.payrequire.ml.Dataset;
import org.payrequire.ml.Scaler;
import org.payrequire.ml.Trainer;
import org.payrequire.ml.kernel.NearestNeighbours;
import org.payrequire.ml.neural.Activation;
import org.payrequire.ml.neural.Backpropagation;
import org.payrequire.ml.neural.Mlp;
import org.payrequire.ml.tree.CartTrainer;
import org.payrequire.quality.CsvClassifier;
import org.payrequire.quality.InputTransform;
import org.payrequire.quality.ThresholdTableGrader;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Seed;

/** The classifiers that a trained network is compared with. k-NN and the MLP share its scaling. */
enum BaselineClassifier {
  MAJORITY,
  TABLE,
  KNN,
  TREE,
  BACKPROPAGATION,
  VOTING,
  STACKING;

  private static final int NEIGHBOURS = 5;
  private static final int BATCH_SIZE = 32;
  private static final int STEPS = 4000;

  /** Returns the baselines for {@code samples}. The table needs the four measures and grades. */
  static List<BaselineClassifier> listApplicable(RatedSamples samples) {
    return Stream.of(values()).filter(b -> b != TABLE || samples.matchesGraderInputs()).toList();
  }

  Classifier fit(RatedSamples samples, int hiddenCount, InputScaling scaling, Seed seed) {
    return switch (this) {
      case MAJORITY -> {
        double[] counts = new double[samples.scale().countClasses()];
        Arrays.stream(samples.data().listLabels()).forEach(label -> counts[label]++);
        int majorityClass = Vectors.argmax(counts);
        yield row -> majorityClass;
      }
      case TABLE -> CsvClassifier.of(new ThresholdTableGrader()).classifier();
      case KNN ->
          fitScaled(samples, scaling, data -> NearestNeighbours.fitClassifier(data, NEIGHBOURS));
      case TREE -> CartTrainer.fitClassifier(samples.data());
      case BACKPROPAGATION -> {
        int[] sizes = {samples.inputs().size(), hiddenCount, samples.scale().countClasses()};
        Backpropagation optimiser =
            Backpropagation.ofSteps(STEPS, samples.size(), BATCH_SIZE, 0.01, 0.1 / samples.size());
        Mlp initial = Mlp.createRandom(sizes, Activation.RELU, seed);
        yield fitScaled(samples, scaling, data -> optimiser.fitClassifier(initial, data, seed));
      }
      case VOTING -> createEnsemble(samples, hiddenCount, scaling).fitVoting(samples.data(), seed);
      case STACKING ->
          createEnsemble(samples, hiddenCount, scaling).fitStacking(samples.data(), seed);
    };
  }

  /** Returns this baseline as a trainer for any rows with the columns of {@code samples}. */
  Trainer<Classifier> toTrainer(RatedSamples samples, int hiddenCount, InputScaling scaling) {
    return (data, seed) -> fit(samples.withData(data), hiddenCount, scaling, seed);
  }

  private static ClassifierEnsemble createEnsemble(
      RatedSamples samples, int hiddenCount, InputScaling scaling) {
    return new ClassifierEnsemble(
        Stream.of(KNN, TREE, BACKPROPAGATION)
            .map(member -> member.toTrainer(samples, hiddenCount, scaling))
            .toList(),
        samples.scale().countClasses());
  }

  private static Classifier fitScaled(
      RatedSamples samples, InputScaling scaling, Function<Dataset, Classifier> trainer) {
    List<InputTransform> transforms = scaling.fitTransforms(samples, false, Scaler::fitStandard);
    UnaryOperator<double[]> transform = row -> InputTransform.applyAll(transforms, row);
    Classifier classifier = trainer.apply(samples.data().mapRows(transform));
    return row -> classifier.classify(transform.apply(row));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
