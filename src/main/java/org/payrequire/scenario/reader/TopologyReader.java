package org.payrequire.scenario.reader;

import static org.payrequire.scenario.schema.SchemaKey.optional;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.payrequire.io.InputException;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.scenario.LinkSeries;
import org.payrequire.scenario.reader.traffic.SeriesRegistry;
import org.payrequire.scenario.schema.MappingSchema;
import org.payrequire.scenario.schema.ParseContext;
import org.payrequire.scenario.schema.ScenarioSection;
import org.payrequire.scenario.schema.SchemaKey;
import org.payrequire.scenario.schema.ValueSchema;
import org.payrequire.scenario.schema.ValueType;
import org.payrequire.topology.CanonicalOrder;
import org.payrequire.topology.Link;
import org.payrequire.topology.LinkDefaults;
import org.payrequire.topology.LteCell;
import org.payrequire.topology.PortIndices;
import org.payrequire.topology.Scheduler;
import org.payrequire.topology.Topology;
import org.payrequire.topology.format.TopologyFiles;
import org.payrequire.topology.format.TopologyFormats;
import org.payrequire.topology.importer.ImportOptions;
import org.payrequire.traffic.BackgroundFlow;
import org.payrequire.traffic.OdFlow;
import org.payrequire.traffic.RateProfile;
import org.payrequire.units.Seed;
import org.payrequire.units.Time;
import org.payrequire.units.TimeInterval;

/** Reads the {@code topology} section, with the demands and cell series that it contains. */
final class TopologyReader {
  static final MappingSchema LINK_SCHEMA =
      MappingSchema.of(
          optional("capacity", ValueSchema.WITH_UNIT, "The capacity of each direction."),
          optional("delay", ValueSchema.WITH_UNIT, "The one-way propagation delay."),
          optional("buffer", ValueSchema.WITH_UNIT, "The buffer size: '50 packets' or '20 ms'."),
          optional("loss", ValueType.SHARE, "The loss ratio, apart from queue drops."));
  static final SchemaKey<YamlNode> LINK_DEFAULTS =
      optional(
          "link_defaults",
          LINK_SCHEMA.withKeys(
              optional(
                  "weight",
                  ValueType.FACTOR,
                  "The IGP metric; by default inversely proportional to capacity."),
              optional(
                  "scheduler",
                  ValueType.ofChoices(List.of(Scheduler.values())),
                  "The order in which traffic classes are served; by default fifo.")),
          "The default link properties.");
  static final SchemaKey<YamlNode> TOPOLOGY =
      SchemaKey.required(
          "topology",
          new ValueSchema.AnyOf(List.of(ValueSchema.TEXT, ValueSchema.MAP)),
          "A file, the name of a bundled network, a list of links or a generator.");
  static final SchemaKey<YamlNode> IMPORT =
      optional(
          ImportOptions.KEY, createImportSchema(), "How to read another tool's topology file.");
  static final SchemaKey<Double> DEMAND_SCALE =
      SchemaKey.of(
          "demand_scale", ValueType.FACTOR, "1", "Multiplies the demands in the topology's file.");

  private final ScenarioSection root;
  private final Topology topology;
  private final Map<Integer, Path> cellSeries = new TreeMap<>();

  TopologyReader(ScenarioSection root, Seed seed) {
    this.root = root;
    YamlNode node = root.get(TOPOLOGY);
    LinkDefaults defaults = LinkDefaults.fromYaml(root.getSection(LINK_DEFAULTS).getNode());
    root.setResolvedValue(LINK_DEFAULTS, fileNamer -> defaults.toYaml());
    ImportOptions options = ImportOptions.fromYaml(root.getNode().get(IMPORT.name(), ""));
    Topology declared = TopologyFiles.fromYaml(node, defaults, options, seed);
    this.topology = CanonicalOrder.sortTopology(declared);
    if (topology.getRouters().isEmpty()) {
      throw node.createError("there is no router; add a link such as {from: A, to: B}");
    }
    boolean hasTables = false;
    for (int port = 0; port < topology.getPortCount(); port++) {
      hasTables |= !topology.getDirection(port).tables().isEmpty();
      LteCell cell = topology.getDirection(port).cell();
      if (cell != null && cell.series() != null) {
        cellSeries.put(port, cell.series());
      }
    }
    Optional<Path> file = TopologyFiles.findFile(node);
    if (hasTables
        || !cellSeries.isEmpty()
        || file.filter(TopologyFormats::needsCompanionFile).isPresent()) {
      root.setResolvedValue(TOPOLOGY, fileNamer -> TopologyFiles.toYaml(declared, fileNamer));
    } else if (file.isPresent()) {
      root.setResolvedValue(TOPOLOGY, fileNamer -> YamlNode.of(fileNamer.apply(file.get())));
    }
  }

  private static MappingSchema createImportSchema() {
    List<SchemaKey<?>> keys = new ArrayList<>();
    for (String quantity : ImportOptions.QUANTITIES.keySet()) {
      String description = "The unit of a bare " + quantity + " value.";
      keys.add(optional(quantity + "_unit", ValueType.NAME, description));
    }
    ValueType<String> choices = ValueType.ofChoices(ImportOptions.DEMANDS_VALUES);
    String description = "Whether each demand also loads the opposite direction.";
    keys.add(optional(ImportOptions.DEMANDS_KEY, choices, description));
    return MappingSchema.of(keys);
  }

  Topology getTopology() {
    return topology;
  }

  /** Returns the topology with each cell's user count and each series' delay at {@code start}. */
  Topology createInitialTopology(
      Map<Integer, RateProfile> cellUsers, LinkSeries series, Instant start) {
    if (cellUsers.isEmpty() && series.delays().isEmpty()) {
      return topology;
    }
    Link[] ports = new Link[topology.getPortCount()];
    Arrays.setAll(ports, topology::getDirection);
    cellUsers.forEach(
        (port, users) -> ports[port] = ports[port].withCellUsers(users.getRateMbps(0)));
    series
        .delays()
        .forEach((port, delays) -> ports[port] = ports[port].withDelay(delays.getDelay(start)));
    List<Link> links = new ArrayList<>();
    for (int link = 0; link < topology.getLinks().size(); link++) {
      Link reverse = ports[PortIndices.getReversePort(link)];
      links.add(ports[PortIndices.getForwardPort(link)].withBackward(reverse));
    }
    return topology.withLinks(links);
  }

  /** Returns, by port index, the series file of the cell's user count. */
  Map<Integer, Path> getCellSeries() {
    return cellSeries;
  }

  Map<Integer, RateProfile> readCellUsers(SeriesRegistry registry, Instant start) {
    Map<Integer, RateProfile> users = new TreeMap<>();
    cellSeries.forEach(
        (port, file) -> {
          List<String> columns = registry.read(file).getNames();
          int column = columns.size() == 1 ? 0 : columns.indexOf("users");
          if (column < 0) {
            throw new InputException(file, "a cell's series has one column, or one named 'users'");
          }
          users.put(port, registry.getLoads(file, start).get(column));
        });
    return Collections.unmodifiableMap(users);
  }

  List<BackgroundFlow> readDemands(ParseContext context) {
    double scale = root.get(DEMAND_SCALE);
    TimeInterval runSpan = new TimeInterval(Time.ZERO, context.duration());
    return topology.getDemands().stream()
        .filter(demand -> scale > 0 && demand.from() != demand.to())
        .map(demand -> OdFlow.fromDemand(topology, demand))
        .map(flow -> flow.scale(scale).toBackgroundFlow(runSpan, null))
        .toList();
  }
}
