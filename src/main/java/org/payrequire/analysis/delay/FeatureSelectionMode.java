package org.payrequire.analysis.delay;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How the inputs of a delay model are selected. */
public enum FeatureSelectionMode {
  /** All inputs, unless a subset is significantly better or drops only irrelevant inputs. */
  AUTO,
  ALL,
  /** RReliefF's ranking, cut by the 80/20 rule. */
  RELIEF,
  /** Backward elimination. */
  BACKWARD,
  /** The ranking by permutation importance, cut by the 80/20 rule. */
  PARETO;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
