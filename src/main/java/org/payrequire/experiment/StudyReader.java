package org.payrequire.experiment;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.payrequire.io.InputException;
import org.payrequire.io.NameSuggester;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.records.Summary;
import org.payrequire.scenario.reader.ScenarioDocument;
import org.payrequire.scenario.reader.ScenarioLoader;

/** Reads a study file. */
public final class StudyReader {
  private static final String SEEDS = "seeds";

  private final YamlNode root;
  private final List<StudyFactor> factors = new ArrayList<>();
  private final Map<String, ScenarioDocument> documentsByKey = new HashMap<>();

  private StudyReader(YamlNode root) {
    this.root = root;
  }

  /** Reads the study and parses its scenarios. {@link SweepPlan#of} validates the scenarios. */
  public static Study read(Path file) {
    YamlNode root = YamlNode.read(file);
    if (root.has("topology")) {
      throw root.createError(
          "this is a scenario; a study names one, as in {scenario: %s, seeds: 8, vary: {control.policy: [fixed, reactive]}}"
              .formatted(file.getFileName()));
    }
    root.allowKeys(StudyVariant.SCENARIO, SEEDS, StudyVariant.SET, "vary", "pair", "compare");
    return new StudyReader(root).readStudy(FilenameUtils.getBaseName(file.toString()));
  }

  private Study readStudy(String name) {
    readFactors();
    int seedCount = readSeedCount();
    List<StudyVariant> variants = crossFactors().stream().map(this::createVariant).toList();
    List<ComparisonSpec> comparisons =
        readMappings("compare").stream().map(node -> readComparison(node, variants)).toList();
    return new Study(name, variants, seedCount, comparisons);
  }

  /** Reads the factors in source order, with the seeds last. */
  private void readFactors() {
    for (String section : root.getKeys()) {
      YamlNode node = root.get(section);
      if (section.equals("vary")) {
        node.getKeys().forEach(key -> addFactor(key, node.get(key)));
      } else if (section.equals("pair")) {
        readMappings(section).forEach(lists -> addFactor(StudyFactor.fromPairedLists(lists)));
      } else if (section.equals(StudyVariant.SCENARIO) && node.isList()) {
        addFactor(section, node);
      }
    }
    root.find(SEEDS).filter(YamlNode::isList).ifPresent(list -> addFactor(StudyVariant.SEED, list));
  }

  private List<YamlNode> readMappings(String key) {
    YamlNode node = root.get(key, "");
    return node.isMap() ? List.of(node) : node.getItems();
  }

  private void addFactor(String key, YamlNode list) {
    addFactor(StudyFactor.of(key, StudyFactor.readValues(list)));
  }

  private void addFactor(StudyFactor factor) {
    for (Map.Entry<String, YamlNode> entry : factor.getFirstLevel().entrySet()) {
      String key = entry.getKey();
      if (isVaried(key) || root.get(StudyVariant.SET, "").has(key)) {
        throw entry.getValue().createError("'" + key + "' is given values twice; remove one");
      }
    }
    factors.add(factor);
  }

  private boolean isVaried(String key) {
    return factors.stream().anyMatch(factor -> factor.getFirstLevel().containsKey(key));
  }

  /** Returns the number of seeds for each variant, and throws if the study has too many runs. */
  private int readSeedCount() {
    Optional<YamlNode> count = root.find(SEEDS).filter(node -> !node.isList());
    if (count.isPresent() && isVaried(StudyVariant.SEED)) {
      throw count.get().createError("'seed' is varied too; keep one of the two");
    }
    long seedCount = count.map(node -> node.getInteger(1, Long.MAX_VALUE)).orElse(1L);
    BigInteger runCount = BigInteger.valueOf(seedCount);
    YamlNode largestFactorNode = count.orElse(root);
    long maxLevelCount = seedCount;
    for (StudyFactor factor : factors) {
      runCount = runCount.multiply(BigInteger.valueOf(factor.levels().size()));
      if (factor.levels().size() > maxLevelCount) {
        maxLevelCount = factor.levels().size();
        largestFactorNode = factor.getFirstLevel().values().iterator().next();
      }
    }
    if (runCount.compareTo(BigInteger.valueOf(Study.MAX_RUNS)) > 0) {
      throw new InputException(
          "%s: this study would make %s runs, and the limit is %s; take fewer values or seeds, or pair keys"
              .formatted(largestFactorNode.getLocation(), runCount, Study.MAX_RUNS));
    }
    return (int) seedCount;
  }

  /** Returns every combination of one level from each factor. The last factor changes fastest. */
  private List<Map<String, YamlNode>> crossFactors() {
    List<Map<String, YamlNode>> combinations = List.of(Map.of());
    for (StudyFactor factor : factors) {
      List<Map<String, YamlNode>> extended = new ArrayList<>();
      for (Map<String, YamlNode> combination : combinations) {
        for (Map<String, YamlNode> level : factor.levels()) {
          Map<String, YamlNode> merged = new LinkedHashMap<>(combination);
          merged.putAll(level);
          extended.add(merged);
        }
      }
      combinations = extended;
    }
    return combinations;
  }

  private StudyVariant createVariant(Map<String, YamlNode> combination) {
    String scenarioKey = StudyVariant.SCENARIO;
    YamlNode scenario =
        Objects.requireNonNullElseGet(combination.get(scenarioKey), () -> root.get(scenarioKey));
    ScenarioDocument document =
        documentsByKey.computeIfAbsent(scenario.getKeyPath(), key -> openScenario(scenario));
    YamlNode set = root.get(StudyVariant.SET, "");
    Map<String, YamlNode> fixedValues = new LinkedHashMap<>();
    set.getKeys().forEach(key -> fixedValues.put(key, set.get(key)));
    return StudyVariant.of(document, combination, fixedValues);
  }

  private static ScenarioDocument openScenario(YamlNode scenario) {
    if (scenario.isMap()) {
      return new ScenarioDocument(scenario, StudyVariant.SCENARIO);
    }
    Path file = scenario.getPath();
    if (Files.exists(file)) {
      return ScenarioLoader.open(file, List.of());
    }
    String problem =
        "no such file: " + file + "; name a scenario or a topology, relative to this file";
    return ScenarioLoader.findBundled(scenario.getText(), List.of())
        .orElseThrow(() -> scenario.createError(problem));
  }

  /** Reads one entry of the {@code compare} section. */
  static ComparisonSpec readComparison(YamlNode node, List<StudyVariant> variants) {
    node.allowKeys("measure", "by", "against", "over", "only", "x_label", "y_label");
    Set<String> keys = variants.get(0).labels().keySet();
    if (keys.isEmpty()) {
      throw node.createError("nothing varies, so there is nothing to compare; add 'vary'");
    }
    Map<String, List<String>> filter = new HashMap<>();
    YamlNode filterNode = node.get("only", "").allowKeys(keys);
    for (String key : filterNode.getKeys()) {
      YamlNode values = filterNode.get(key);
      List<YamlNode> valueNodes =
          values.isList() ? StudyFactor.readValues(values) : List.of(values);
      filter.put(
          key, valueNodes.stream().map(value -> readLabel(value, key, filter, variants)).toList());
    }
    String factorKey = node.get("by").getChoice(keys);
    List<String> otherKeys = keys.stream().filter(key -> !key.equals(factorKey)).toList();
    return new ComparisonSpec(
        node.get("measure", "served_share").getChoice(Summary.NUMBERS),
        factorKey,
        node.has("against") ? readLabel(node.get("against"), factorKey, filter, variants) : null,
        node.find("over").map(xAxisKey -> xAxisKey.getChoice(otherKeys)).orElse(null),
        filter,
        node.find("x_label").map(YamlNode::getText).orElse(null),
        node.find("y_label").map(YamlNode::getText).orElse(null));
  }

  /** Returns the label of {@code value}, which must occur in a variant that passes the filter. */
  private static String readLabel(
      YamlNode value, String key, Map<String, List<String>> filter, List<StudyVariant> variants) {
    List<String> knownLabels =
        variants.stream()
            .map(StudyVariant::labels)
            .filter(labels -> ComparisonSpec.matchesFilter(filter, labels))
            .map(labels -> labels.get(key))
            .distinct()
            .toList();
    String label = StudyVariant.formatLabel(value);
    if (!knownLabels.contains(label)) {
      throw value.createError(
          "'" + key + "' is never '" + label + "'; " + NameSuggester.suggest(label, knownLabels));
    }
    return label;
  }
}
