package org.payrequire.analysis.delay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.stat.StatUtils;
import org.payrequire.delay.CounterColumn;
import org.payrequire.delay.CounterTable;
import org.payrequire.delay.DelayMethod;
import org.payrequire.delay.DelayModel;
import org.payrequire.delay.FeatureEncoder;
import org.payrequire.delay.TableClock;
import org.payrequire.io.InputException;
import org.payrequire.io.Numbers;
import org.payrequire.io.ProgressListener;
import org.payrequire.io.csv.CsvFile;
import org.payrequire.ml.Dataset;
import org.payrequire.statistics.RankTests;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Time;

/**
 * The LTE delay paper's pipeline on one table: feature ranking, feature selection, training and
 * testing. The paper's three models and the mean are always tested with the requested method.
 */
public final class DelayStudy {
  private static final List<DelayMethod> BASELINES =
      List.of(DelayMethod.MLP, DelayMethod.SVR, DelayMethod.KNN, DelayMethod.MEAN);

  private final CounterTable table;
  private final DelayStudyConfig config;
  private final CounterColumn target;
  private final TrainTestSplit split;
  private final List<DelayMethod> methods;
  private final List<FeatureEncoder> encoders = new ArrayList<>();
  private final List<String> warnings;

  /** Splits and encodes {@code table}, or throws an {@link InputException} if it is unusable. */
  public DelayStudy(CounterTable table, DelayStudyConfig config) {
    this.table = table;
    this.config = config;
    target = table.getColumn(config.target());
    warnings = new ArrayList<>(table.warnings());
    split = TrainTestSplit.of(table, config, warnings);
    methods = Stream.concat(Stream.of(config.method()), BASELINES.stream()).distinct().toList();
    warnAboutCappedTargets();
    listCandidateColumns().forEach(this::addEncoder);
    if (encoders.isEmpty()) {
      throw new InputException(
          table.file(),
          "no column to predict '%s' from varies in the training rows; add one, or name others with --predictors"
              .formatted(target.name()));
    }
  }

  /** Returns the candidate inputs sorted by name, so that column order affects no result. */
  private List<CounterColumn> listCandidateColumns() {
    List<CounterColumn> predictors = config.predictors().stream().map(table::getColumn).toList();
    if (predictors.contains(target)) {
      throw new InputException(
          "'" + target.name() + "' is the target; leave it out of --predictors");
    }
    Predicate<CounterColumn> isDefault =
        c -> !c.equals(target) && !split.timeColumns().contains(c) && !c.name().isEmpty();
    return table.columns().stream()
        .filter(predictors.isEmpty() ? isDefault : predictors::contains)
        .sorted(Comparator.comparing(column -> CsvFile.normalizeName(column.name())))
        .toList();
  }

  /** Fits an encoder to the training rows of {@code column}, and adds it unless it is constant. */
  private void addEncoder(CounterColumn column) {
    int[] rows = split.trainingRows();
    var encoder = FeatureEncoder.fit(column, rows, Vectors.select(split.targets(), rows));
    double firstCode = encoder.encode(column, rows[0]);
    if (Arrays.stream(rows).allMatch(row -> encoder.encode(column, row) == firstCode)) {
      warnings.add(
          "'%s' is left out: in the training rows it is constant, or text that seldom repeats"
              .formatted(column.name()));
    } else {
      encoders.add(encoder);
      int[] allRows = ArrayUtils.addAll(rows, split.testRows());
      encoder.findImputationWarning(column, allRows).ifPresent(warnings::add);
    }
  }

  /** Returns the number of progress units that {@link #run} reports. */
  public long countWorkUnits() {
    return FeatureSelector.WORK_UNITS
        + SelectionComparison.MODES.size()
        + methods.stream().mapToLong(DelayMethod::countWorkUnits).sum();
  }

  /** Runs the study in parallel. Test rows are used only for scoring. */
  public DelayStudyResult run(ProgressListener progress) {
    double[][] features = FeatureEncoder.encodeRows(encoders, table, split.trainingRows());
    double[] targets = listTrainingTargets(config.method());
    Dataset allInputs =
        new Dataset(
            features, DelayModel.Target.of(target.name(), targets).toScaler().scale(targets));
    List<String> names = encoders.stream().map(FeatureEncoder::name).toList();
    FeatureSelector selector = new FeatureSelector(allInputs, names, config, progress);
    FeatureSelectionMode selection = selector.resolveMode(config.selection());
    BiFunction<DelayMethod, FeatureSelectionMode, DelayModel> fitModel =
        (method, mode) -> fitModel(method, features, selector.selectInputs(mode), progress);
    List<DelayModel> models =
        methods.parallelStream().map(method -> fitModel.apply(method, selection)).toList();
    List<DelayModel> selectionModels =
        SelectionComparison.MODES.parallelStream()
            .map(mode -> fitModel.apply(DelayMethod.KNN, mode))
            .toList();

    double[] actual = Vectors.select(split.targets(), split.testRows());
    double[][] predicted = predictTestRows(models);
    List<DelayScore> scores =
        IntStream.range(0, predicted.length)
            .mapToObj(i -> DelayScore.of(methods.get(i), actual, predicted[i]))
            .toList();
    var training =
        new DelayStudyResult.Training(
            split.kind(),
            targets.length,
            config.seed().value(),
            selection,
            selector.getRanking(),
            selector.listSubsets(),
            selector.listEliminationSteps(),
            RankTests.ofErrors(methods.stream().map(String::valueOf).toList(), actual, predicted),
            SelectionComparison.of(selectionModels, actual, predictTestRows(selectionModels)));
    var predictions = new DelayStudyResult.Predictions(split.testRows(), actual, predicted[0]);
    return new DelayStudyResult(models.get(0), predictions, scores, training, warnings);
  }

  private double[] listTrainingTargets(DelayMethod method) {
    return method.capTargets(Vectors.select(split.targets(), split.trainingRows()), isTimeSplit());
  }

  private boolean isTimeSplit() {
    return split.kind() == DelayStudyConfig.Split.TIME;
  }

  /** Fits {@code method} to the {@code selected} columns of the training rows' {@code features}. */
  private DelayModel fitModel(
      DelayMethod method, double[][] features, int[] selected, ProgressListener progress) {
    double[] targets = listTrainingTargets(method);
    DelayModel.Target scale = DelayModel.Target.of(target.name(), targets);
    Dataset data = new Dataset(features, scale.toScaler().scale(targets)).selectInputs(selected);
    return new DelayModel(
        DelayModel.FORMAT.version(),
        method,
        scale,
        StatUtils.mean(listTrainingTargets(DelayMethod.MEAN)),
        Time.toSeconds(config.horizon().nanos()),
        Arrays.stream(selected).mapToObj(encoders::get).toList(),
        method.fit(data, isTimeSplit(), config.seed().named(method.toString()), progress));
  }

  private void warnAboutCappedTargets() {
    double[] targets = listTrainingTargets(config.method());
    double cap = StatUtils.max(targets);
    long count =
        Arrays.stream(listTrainingTargets(DelayMethod.MEAN)).filter(value -> value > cap).count();
    if (count > 0) {
      warnings.add(
          "%s training values of '%s' are capped at %s for auto: no other quarter of the training period comes near them"
              .formatted(count, target.name(), Numbers.format(cap, 4)));
    }
  }

  private double[][] predictTestRows(List<DelayModel> models) {
    return Vectors.extractRows(models, model -> model.predict(table, split.testRows()));
  }

  /** Returns what {@code model} predicts: the values of {@code column}, or their future peaks. */
  private static double[] computeTargets(
      DelayModel model, CounterTable table, CounterColumn column) {
    return model.horizonS() == 0
        ? column.numbers()
        : TableClock.of(table)
            .computeFuturePeaks(column.numbers(), Time.ofSeconds(model.horizonS()));
  }

  /** Applies a saved model to every row of a table, and scores it on those that have a target. */
  public static DelayStudyResult applyModel(DelayModel model, CounterTable table) {
    int[] rows = Vectors.listIndices(table.countRows());
    List<String> warnings = new ArrayList<>(table.warnings());
    warnings.addAll(model.checkInputs(table));
    Optional<CounterColumn> target = table.findColumn(model.target().name());
    target.ifPresent(table::requireNumbers);
    double[] actual =
        target
            .map(column -> computeTargets(model, table, column))
            .orElse(Vectors.generate(rows.length, i -> Double.NaN));
    double[] predicted = model.predict(table, rows);
    int[] labelledRows = Vectors.findIndices(rows.length, row -> !Double.isNaN(actual[row]));
    double[] labels = Vectors.select(actual, labelledRows);
    double[] means = Vectors.generate(labels.length, i -> model.trainingMean());
    var score = DelayScore.of(model.method(), labels, Vectors.select(predicted, labelledRows));
    List<DelayScore> scores = List.of(score, DelayScore.of(DelayMethod.MEAN, labels, means));
    var predictions = new DelayStudyResult.Predictions(rows, actual, predicted);
    return new DelayStudyResult(model, predictions, scores, null, warnings);
  }
}
