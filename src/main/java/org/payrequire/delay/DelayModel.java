package org.payrequire.delay;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import org.payrequire.ml.ModelFileFormat;
import org.payrequire.ml.Regressor;
import org.payrequire.ml.Scaler;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.QuantityName;
import org.payrequire.units.Unit;

/**
 * A trained delay model as its file stores it: the target's mean plus a weighted sum of regressors.
 *
 * @param format the version of the file format
 * @param trainingMean the mean of the training targets, before any was capped
 * @param horizonS if positive, the model predicts the target's peak within this time after a row
 */
public record DelayModel(
    int format,
    DelayMethod method,
    Target target,
    double trainingMean,
    double horizonS,
    List<FeatureEncoder> inputs,
    List<EnsembleMember> members) {
  public static final ModelFileFormat FORMAT = new ModelFileFormat(2, "delay --save FILE");

  public static final long MAX_HORIZON_S = 86_400;

  /** One fitted base learner, with its weight. */
  public record EnsembleMember(
      String learner, double weight, @JsonProperty("part") FittedRegressor model) {}

  /** The target column, with its scale and the bounds of its predictions. */
  public record Target(
      String name,
      double mean,
      double deviation,
      @JsonProperty("least") double min,
      @JsonProperty("most") double max) {
    /** Bounds predictions to the range extended by its width, and at 0 if no value is negative. */
    public static Target of(String name, double[] values) {
      double min = StatUtils.min(values);
      double max = StatUtils.max(values);
      double lowerBound = Math.max(min - (max - min), min < 0 ? -Double.MAX_VALUE : 0);
      Scaler scaler = Scaler.fitStandard(values);
      return new Target(name, scaler.offset(), scaler.span(), lowerBound, max + (max - min));
    }

    public Scaler toScaler() {
      return new Scaler(mean, deviation);
    }
  }

  /** Returns the unit of time that the target's name gives, if any. */
  public Optional<String> findTargetUnit() {
    return QuantityName.parse(target.name).findUnit(Unit.TIME);
  }

  /**
   * Returns warnings about the cells of {@code table} that would be imputed.
   *
   * @throws org.payrequire.io.InputException if an input's column is absent, or is text in place of
   *     numbers
   */
  public List<String> checkInputs(CounterTable table) {
    List<String> warnings = new ArrayList<>();
    for (FeatureEncoder encoder : inputs) {
      CounterColumn column = table.getColumn(encoder.name());
      if (encoder instanceof FeatureEncoder.Numeric && column.isText()) {
        table.requireNumbers(column);
      }
      encoder
          .findImputationWarning(column, Vectors.listIndices(table.countRows()))
          .ifPresent(warnings::add);
    }
    return warnings;
  }

  public double[] predict(CounterTable table, int[] rows) {
    double[][] features = FeatureEncoder.encodeRows(inputs, table, rows);
    return Arrays.stream(features).parallel().mapToDouble(toRegressor()::predict).toArray();
  }

  /** Builds the function from encoded inputs to the target. Callers should cache it. */
  Regressor toRegressor() {
    List<Regressor> regressors =
        members.stream().map(member -> member.model().toRegressor()).toList();
    Scaler scaler = target.toScaler();
    return features -> {
      double sum = 0;
      for (int i = 0; i < regressors.size(); i++) {
        sum += members.get(i).weight() * regressors.get(i).predict(features);
      }
      return Math.max(target.min, Math.min(target.max, scaler.restore(sum)));
    };
  }
}
