package org.payrequire.analysis.delay;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.payrequire.delay.DelayMethod;
import org.payrequire.units.Seed;
import org.payrequire.units.Time;

/**
 * The settings of a delay study.
 *
 * @param predictors the candidate input columns; empty for all except the target and time columns
 * @param split null to split by time if the table has times, and otherwise at random
 * @param time the time column, or null to detect it
 * @param neighbours the k of RReliefF
 * @param horizon if positive, the target's peak within this time after each row is predicted
 */
public record DelayStudyConfig(
    String target,
    List<String> predictors,
    DelayMethod method,
    FeatureSelectionMode selection,
    @Nullable Split split,
    @Nullable String time,
    int neighbours,
    Time horizon,
    Seed seed) {

  /** How the rows are divided into 70% for training and 30% for testing. */
  public enum Split {
    RANDOM,
    TIME;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
