package org.payrequire.experiment;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.payrequire.io.Excerpts;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.scenario.reader.ScenarioDocument;

/**
 * A scenario with one value for each key that a study varies.
 *
 * @param labels those values as written, except the seed, which has its own column
 */
public record StudyVariant(Map<String, String> labels, ScenarioDocument document) {
  public static final String SEED = "seed";
  static final String SCENARIO = "scenario";
  static final String SET = "set";

  /**
   * Returns {@code base} with the keys of {@code level} and the unlabelled {@code fixedValues} set.
   * The key {@code scenario} only adds a label, and {@code set} stands for the keys of its mapping.
   * A nested key is set after its parent, which would otherwise overwrite it.
   */
  static StudyVariant of(
      ScenarioDocument base, Map<String, YamlNode> level, Map<String, YamlNode> fixedValues) {
    Map<String, String> labels = new LinkedHashMap<>();
    level.forEach((key, value) -> labels.put(key, formatLabel(value)));
    labels.remove(SEED);
    List<Map.Entry<String, YamlNode>> changes =
        Stream.concat(fixedValues.entrySet().stream(), level.entrySet().stream())
            .filter(entry -> !entry.getKey().equals(SCENARIO))
            .flatMap(StudyVariant::expandSet)
            .sorted(Comparator.comparingInt(entry -> StringUtils.countMatches(entry.getKey(), '.')))
            .toList();
    ScenarioDocument changed = base;
    for (Map.Entry<String, YamlNode> entry : changes) {
      changed = changed.with(entry.getKey(), entry.getValue());
    }
    return new StudyVariant(labels, changed);
  }

  private static Stream<Map.Entry<String, YamlNode>> expandSet(Map.Entry<String, YamlNode> entry) {
    YamlNode value = entry.getValue();
    return entry.getKey().equals(SET)
        ? value.getKeys().stream().map(key -> Map.entry(key, value.get(key)))
        : Stream.of(entry);
  }

  static String formatLabel(YamlNode value) {
    return value.isText() ? value.getText() : value.toFlowStyle();
  }

  /** Returns a text such as {@code topology=abilene, control.policy=fixed}. */
  static String formatLabels(Map<String, String> labels) {
    return labels.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + Excerpts.truncate(entry.getValue()))
        .collect(Collectors.joining(", "));
  }
}
