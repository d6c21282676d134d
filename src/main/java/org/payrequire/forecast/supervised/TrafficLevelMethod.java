package org.payrequire.forecast.supervised;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.payrequire.forecast.AbstractForecastMethod;
import org.payrequire.forecast.Forecaster;
import org.payrequire.forecast.Grid;
import org.payrequire.forecast.History;
import org.payrequire.forecast.SeriesWindows;
import org.payrequire.forecast.Task;
import org.payrequire.forecast.TrafficLevels;
import org.payrequire.ml.Classifier;
import org.payrequire.ml.Dataset;
import org.payrequire.ml.Regressor;
import org.payrequire.ml.Scaler;
import org.payrequire.ml.Trainer;
import org.payrequire.ml.kernel.NearestNeighbours;
import org.payrequire.ml.linear.GaussianClassifiers;
import org.payrequire.ml.linear.LeastSquares;
import org.payrequire.ml.linear.PassiveAggressive;
import org.payrequire.ml.neural.Activation;
import org.payrequire.ml.neural.Backpropagation;
import org.payrequire.ml.tree.CartTrainer;
import org.payrequire.units.Seed;

/**
 * The eight methods of the traffic-level paper, on the standardised features of a {@link
 * FeatureSet}. A classifier forecasts the midpoint of the level that it predicts.
 */
public abstract class TrafficLevelMethod extends AbstractForecastMethod {
  private static final int NEIGHBOURS = 5;

  private final Function<TrafficLevels, Trainer<Regressor>> trainerFactory;

  private TrafficLevelMethod(String name, String description, Trainer<Regressor> trainer) {
    super(name, description);
    trainerFactory = levels -> trainer;
  }

  private TrafficLevelMethod(
      String name, String description, Function<Dataset, Classifier> trainer) {
    super(name, description);
    trainerFactory = levels -> (data, seed) -> fitLevels(trainer, data, levels);
  }

  @Override
  public int rowsNeeded(Grid grid, Task task) {
    return FeatureSet.of(task).getLookbackRows(grid, 0)
        + task.horizon()
        + SeriesWindows.MIN_SAMPLES;
  }

  @Override
  public Forecaster fit(History training, Task task) {
    FeatureSet features = FeatureSet.of(task);
    int dayCount = features.countEarlierDays(training, task.horizon());
    Function<History, double[]> inputs =
        past -> features.computeFeatures(past, task.horizon(), dayCount);
    int lookbackRows = features.getLookbackRows(training.grid(), dayCount);
    Dataset data = SeriesWindows.buildDataset(training, lookbackRows, task.horizon(), inputs);
    UnaryOperator<double[]> scaler = Scaler.fitInputs(data, Scaler::fitStandard);
    Trainer<Regressor> trainer = trainerFactory.apply(TrafficLevels.of(training, task.levels()));
    Regressor model = trainer.fit(data.mapRows(scaler), task.seed());
    double lowerBound = training.getLowerBound();
    return history -> Math.max(lowerBound, model.predict(scaler.apply(inputs.apply(history))));
  }

  private static Regressor fitLevels(
      Function<Dataset, Classifier> trainer, Dataset data, TrafficLevels levels) {
    Classifier model = trainer.apply(data.mapTargets(levels::findLevel));
    return inputs -> levels.getMidpoint(model.classify(inputs));
  }

  private static Trainer<Regressor> standardiseTargets(Trainer<? extends Regressor> trainer) {
    return (data, seed) -> {
      Scaler scaler = Scaler.fitStandard(data.targets());
      Regressor model = trainer.fit(data.mapTargets(scaler::scale), seed);
      return inputs -> scaler.restore(model.predict(inputs));
    };
  }

  /** {@code lda}. */
  public static final class LinearDiscriminant extends TrafficLevelMethod {
    public LinearDiscriminant() {
      super(
          "lda",
          "level by linear discriminant analysis",
          GaussianClassifiers::fitLinearDiscriminant);
    }
  }

  /** {@code knn-class}. */
  public static final class KnnClassification extends TrafficLevelMethod {
    public KnnClassification() {
      super(
          "knn-class",
          "level by a vote of the 5 nearest cases",
          data -> NearestNeighbours.fitClassifier(data, NEIGHBOURS));
    }
  }

  /** {@code naive-bayes}. */
  public static final class NaiveBayes extends TrafficLevelMethod {
    public NaiveBayes() {
      super("naive-bayes", "level by Gaussian naive Bayes", GaussianClassifiers::fitNaiveBayes);
    }
  }

  /** {@code tree}. */
  public static final class Cart extends TrafficLevelMethod {
    public Cart() {
      super("tree", "level by a decision tree", CartTrainer::fitClassifier);
    }
  }

  /** {@code linear}. */
  public static final class LinearRegression extends TrafficLevelMethod {
    public LinearRegression() {
      super(
          "linear",
          "least-squares regression",
          (data, seed) -> LeastSquares.fit(data, LeastSquares.MIN_RIDGE));
    }
  }

  /** {@code passive-aggressive}. */
  public static final class PassiveAggressiveRegression extends TrafficLevelMethod {
    public PassiveAggressiveRegression() {
      super(
          "passive-aggressive",
          "online linear regression",
          standardiseTargets(new PassiveAggressive(1, 0.1, 5)));
    }
  }

  /** {@code knn}. */
  public static final class KnnRegression extends TrafficLevelMethod {
    public KnnRegression() {
      super(
          "knn",
          "the mean of the 5 nearest cases",
          (data, seed) -> NearestNeighbours.fitRegressor(data, NEIGHBOURS));
    }
  }

  /** {@code mlp}. */
  public static final class MlpRegression extends TrafficLevelMethod {
    public MlpRegression() {
      super("mlp", "a network with 100 hidden units", standardiseTargets(MlpRegression::fitMlp));
    }

    private static Regressor fitMlp(Dataset data, Seed seed) {
      return new Backpropagation(Math.min(50, 160_000 / data.size()), 32, 0.005, 1e-4)
          .fitRegressor(data, seed, Activation.RELU, 100);
    }
  }
}
