package org.payrequire.scenario.reader;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.payrequire.io.InputException;
import org.payrequire.io.Numbers;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.scenario.Scenario;
import org.payrequire.scenario.ScenarioEvent;
import org.payrequire.scenario.reader.traffic.SeriesCache;
import org.payrequire.scenario.schema.ScenarioSection;
import org.payrequire.topology.Demand;
import org.payrequire.topology.Topology;
import org.payrequire.topology.format.TopologyFiles;
import org.payrequire.topology.format.TopologyFormats;
import org.payrequire.topology.importer.GraphImporter;
import org.payrequire.traffic.generator.TrafficMatrixModel;

/** Loads a {@link Scenario}. Each override is {@code KEY=VALUE}, with a dotted key. */
public final class ScenarioLoader {
  private static final int CUSTOMERS_PER_ROUTER = 4;
  private static final int MAX_CUSTOMER_COUNT = 200;
  private static final double SCALED_UTILISATION = 0.6;

  /** Above this product of demand destinations and links, the demands are used unscaled. */
  private static final long MAX_SCALING_COST = 20_000_000;

  private ScenarioLoader() {}

  /** Reads a scenario file, run directory or bundled name. A topology gets generated customers. */
  public static Scenario read(Path file, List<String> overrides) {
    return open(file, overrides).read();
  }

  /** Parses the same sources as {@link #read(Path, List)}, without validating them. */
  public static ScenarioDocument open(Path file, List<String> overrides) {
    if (Files.isRegularFile(file.resolve("scenario.yaml"))
        && !BundledScenarios.exists(file.toString())) {
      return open(file.resolve("scenario.yaml"), overrides);
    }
    if (!Files.exists(file) || Files.isDirectory(file)) {
      String problem =
          (Files.isDirectory(file) ? "this directory has no scenario.yaml" : "no such file")
              + "; name a scenario, a topology file or a bundled scenario such as 'demo'";
      return findBundled(file.toString(), overrides)
          .orElseThrow(() -> new InputException(file, problem));
    }
    if (!TopologyFormats.isTopologyFile(file)) {
      YamlNode node = readYaml(file);
      if (!TopologyFormats.isTopology(node)) {
        return new ScenarioDocument(node.with(overrides), getBaseName(file));
      }
    }
    return createDefaultScenario(file, getBaseName(file), overrides);
  }

  /** Returns the bundled scenario called {@code name}, or else that of the bundled topology. */
  public static Optional<ScenarioDocument> findBundled(String name, List<String> overrides) {
    if (BundledScenarios.exists(name)) {
      return Optional.of(new ScenarioDocument(BundledScenarios.read(name).with(overrides), name));
    }
    return TopologyFiles.BUNDLED.contains(name)
        ? Optional.of(createDefaultScenario(Path.of(name), name, overrides))
        : Optional.empty();
  }

  /** Returns whether {@code file} names a topology rather than a scenario. */
  public static boolean isTopology(Path file) {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      return !BundledScenarios.exists(file.toString())
          && TopologyFiles.BUNDLED.contains(file.toString());
    }
    return TopologyFormats.isTopologyFile(file) || TopologyFormats.isTopology(readYaml(file));
  }

  /** Reads a YAML file. An unknown extension is rejected only if the content is not a mapping. */
  private static YamlNode readYaml(Path file) {
    String extension = TopologyFormats.getExtension(file);
    if (extension.isEmpty() || TopologyFormats.isYaml(file)) {
      return YamlNode.read(file);
    }
    String format = "the extension '" + extension + "', on a file that is not a scenario's YAML";
    var unsupported = new InputException(file, GraphImporter.describeUnsupportedFormat(format));
    YamlNode node;
    try {
      node = YamlNode.read(file);
    } catch (InputException e) {
      throw new InputException(unsupported.getMessage() + "\nas YAML: " + e.getMessage());
    }
    if (!node.isMap()) {
      throw unsupported;
    }
    return node;
  }

  /**
   * Reads only the failures, repairs and link changes of a scenario, against {@code topology}. None
   * of the files that the scenario names is opened.
   */
  public static List<ScenarioEvent> readNetworkEvents(Path file, Topology topology) {
    return EventReader.readNetworkEvents(
        new ScenarioSection(YamlNode.read(file), ScenarioReader.SCHEMA), topology);
  }

  /** Reads a scenario from text whose paths are relative to {@code baseDirectory}. */
  public static Scenario parse(String yaml, Path baseDirectory, List<String> overrides) {
    return read(YamlNode.parse(yaml, "scenario", baseDirectory), "scenario", overrides);
  }

  /** Reads parsed YAML as a scenario whose default name is {@code name}. */
  public static Scenario read(YamlNode node, String name, List<String> overrides) {
    return new ScenarioDocument(node.with(overrides), name).read();
  }

  private static String getBaseName(Path file) {
    String name = String.valueOf(file.getFileName());
    String stem = name.replaceFirst("(?i)\\.[a-z]+(\\.gz)?$", "");
    return stem.isBlank() ? "scenario" : stem;
  }

  /** Builds the scenario of a topology file, with customers in proportion to its size. */
  static ScenarioDocument createDefaultScenario(Path file, String name, List<String> overrides) {
    YamlNode base = YamlNode.ofRow(file, 0, Map.of("topology", String.valueOf(file.getFileName())));
    YamlNode node =
        base.with(overrides.stream().filter(text -> !text.startsWith("customers")).toList());
    ScenarioSection root = new ScenarioSection(node, ScenarioReader.SCHEMA);
    Topology topology = new TopologyReader(root, ScenarioReader.readSeed(root)).getTopology();
    int customerCount =
        Math.min(MAX_CUSTOMER_COUNT, CUSTOMERS_PER_ROUTER * topology.getRouters().size());
    List<String> allOverrides = new ArrayList<>(List.of("customers.0.generate=" + customerCount));
    List<String> warnings = new ArrayList<>();
    List<Demand> demands = topology.getDemands();
    long scalingCost =
        demands.stream().mapToInt(Demand::to).distinct().count() * topology.getLinks().size();
    if (!root.has(TopologyReader.DEMAND_SCALE) && scalingCost < MAX_SCALING_COST) {
      double peakUtilisation = TrafficMatrixModel.computePeakUtilisation(topology, demands);
      if (peakUtilisation > 1) {
        String scale = Numbers.format(SCALED_UTILISATION / peakUtilisation, 3);
        allOverrides.add("demand_scale=" + scale);
        warnings.add(
            ("the file's demands would load a link to %s times its capacity, so they are multiplied"
                    + " by %s; --set demand_scale=1 keeps them as they are")
                .formatted(Numbers.format(peakUtilisation, 3), scale));
      }
    }
    allOverrides.addAll(overrides);
    return new ScenarioDocument(base.with(allOverrides), name, warnings, new SeriesCache());
  }
}
