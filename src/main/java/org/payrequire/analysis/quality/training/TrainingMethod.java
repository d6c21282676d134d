package org.payrequire.analysis.quality.training;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The algorithm that trains a grader model. */
public enum TrainingMethod {
  /** An evolution strategy, with no gradient step. The model is monotone in the measures. */
  EVOLUTION,
  /** A short genetic search, refined by gradient descent. The model is monotone in the measures. */
  HYBRID,
  /** The paper's genetic algorithm alone. */
  GA;

  public int getDefaultPopulationSize() {
    return switch (this) {
      case EVOLUTION -> 64;
      case HYBRID -> 50;
      case GA -> 300;
    };
  }

  public int getDefaultGenerations(int sampleCount) {
    return switch (this) {
      case EVOLUTION -> Math.max(600, Math.min(4800, sampleCount / 2));
      case HYBRID -> 100;
      case GA -> 2000;
    };
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
