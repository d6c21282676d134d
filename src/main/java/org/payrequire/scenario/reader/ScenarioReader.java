package org.payrequire.scenario.reader;

import static org.payrequire.scenario.schema.SchemaKey.optional;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.market.MarketConfig;
import org.payrequire.scenario.ControlConfig;
import org.payrequire.scenario.LinkSeries;
import org.payrequire.scenario.RecordingLevel;
import org.payrequire.scenario.Scenario;
import org.payrequire.scenario.ScenarioEvent;
import org.payrequire.scenario.reader.traffic.CustomerReader;
import org.payrequire.scenario.reader.traffic.FlowReader;
import org.payrequire.scenario.reader.traffic.SeriesRegistry;
import org.payrequire.scenario.reader.traffic.TrafficReader;
import org.payrequire.scenario.schema.MappingSchema;
import org.payrequire.scenario.schema.ParseContext;
import org.payrequire.scenario.schema.ScenarioSection;
import org.payrequire.scenario.schema.SchemaKey;
import org.payrequire.scenario.schema.ValueSchema;
import org.payrequire.scenario.schema.ValueType;
import org.payrequire.topology.Topology;
import org.payrequire.traffic.BackgroundFlow;
import org.payrequire.traffic.Customer;
import org.payrequire.traffic.RateProfile;
import org.payrequire.traffic.generator.ServiceTrafficGenerator;
import org.payrequire.units.Seed;
import org.payrequire.units.Time;
import org.payrequire.units.Unit;

/** Reads a scenario's top-level keys, and calls the section readers in dependency order. */
final class ScenarioReader {
  private static final long MAX_STEPS = 10_000_000;

  private static final SchemaKey<String> NAME =
      optional("name", ValueType.NAME, "The run's name; by default the file's name.");
  private static final SchemaKey<Long> SEED =
      SchemaKey.of(
          "seed",
          ValueType.ofIntegerRange(Long.MIN_VALUE, Long.MAX_VALUE),
          "1",
          "The seed of every random stream.");
  private static final SchemaKey<Time> DURATION =
      optional(
          "duration",
          ValueType.DURATION,
          "The simulated time; by default 1 h, or up to a day of the series.");
  private static final SchemaKey<Time> STEP =
      optional(
          "step",
          ValueType.DURATION,
          "The interval of series samples and output rows; usually 10 s.");
  private static final SchemaKey<Instant> START =
      optional("start", ValueType.INSTANT, "The instant in the series at which the run begins.");
  private static final SchemaKey<Long> PACKET_SIZE =
      SchemaKey.of(
          "packet_size",
          ValueType.fromParser(ValueSchema.WITH_UNIT, Unit.SIZE::parseLong)
              .withConstraint(
                  bytes -> bytes >= 1 && bytes <= 65_535, "is out of range; write 1 B to 65535 B"),
          "1000 B",
          "The size of a packet on the wire.");
  private static final SchemaKey<RecordingLevel> RECORD =
      SchemaKey.of(
          "record",
          ValueType.ofChoices(List.of(RecordingLevel.values())),
          "changes",
          "The recording level.");
  private static final SchemaKey<Time> BOUND_AT =
      optional(
          "bound_at", ValueType.TIME, "When the report compares the run with the upper bound.");

  static final MappingSchema SCHEMA =
      MappingSchema.of(NAME, SEED, DURATION, STEP, START, PACKET_SIZE, RECORD, BOUND_AT)
          .withKeys(TopologyReader.TOPOLOGY, TopologyReader.IMPORT)
          .withKeys(TopologyReader.LINK_DEFAULTS, TopologyReader.DEMAND_SCALE)
          .withKeys(TrafficReader.TRAFFIC, CustomerReader.CUSTOMERS, ControlReader.CONTROL)
          .withKeys(MarketReader.MARKET, EventReader.EVENTS, ExpectationReader.EXPECT);

  private ScenarioReader() {}

  static Scenario read(ScenarioDocument document) {
    ScenarioSection root = new ScenarioSection(document.yaml(), SCHEMA);
    List<ScenarioSection> trafficEntries = TrafficReader.listEntries(root);
    List<ScenarioSection> customerEntries = CustomerReader.listEntries(root);

    Seed seed = readSeed(root);
    TopologyReader topologyReader = new TopologyReader(root, seed);

    SeriesRegistry registry = new SeriesRegistry(document.seriesCache());
    Stream.concat(trafficEntries.stream(), customerEntries.stream())
        .flatMap(entry -> FlowReader.findSeriesFile(entry).stream())
        .forEach(registry::read);
    topologyReader.getCellSeries().values().forEach(registry::read);
    var linkSeriesReader = new LinkSeriesReader(topologyReader.getTopology(), registry);
    Instant defaultStart = registry.findCommonStart().orElse(ServiceTrafficGenerator.DEFAULT_START);
    Instant start = root.get(START, () -> defaultStart);
    Time duration =
        root.get(DURATION, () -> registry.findDefaultDuration(start).orElse(new Time(Time.HOUR)));
    registry.checkCoverage(start, duration, root);

    Topology topology = topologyReader.getTopology();
    List<String> warnings = new ArrayList<>(topology.getWarnings());
    warnings.addAll(document.warnings());
    warnings.addAll(registry.listWarnings());
    ParseContext context =
        new ParseContext(topology, seed, start, duration, readStep(root, duration), warnings);
    ControlConfig control = ControlReader.read(root, context.step());
    FlowReader flowReader = new FlowReader(context, registry);
    List<BackgroundFlow> traffic = new ArrayList<>(topologyReader.readDemands(context));
    traffic.addAll(new TrafficReader(context).read(trafficEntries, flowReader));
    CustomerReader customerReader = new CustomerReader(flowReader);
    List<Customer> customers = customerReader.read(customerEntries);
    MarketConfig market = MarketReader.read(root, context, customers);
    List<ScenarioEvent> events = EventReader.read(root, context, customers, control, market);
    Map<Integer, RateProfile> cellUsers = topologyReader.readCellUsers(registry, start);
    LinkSeries linkSeries = linkSeriesReader.read(root, context, control);
    return new Scenario(
        root.get(NAME, document::name),
        seed,
        duration,
        context.step(),
        start,
        root.get(PACKET_SIZE).intValue(),
        root.get(RECORD),
        readBoundTime(root, duration),
        topologyReader.createInitialTopology(cellUsers, linkSeries, start),
        cellUsers,
        linkSeries,
        List.copyOf(traffic),
        customers,
        control,
        market,
        events,
        new ExpectationReader(topology, customerReader.getNames()).read(root),
        warnings.stream().distinct().toList(),
        new YamlScenarioSource(root));
  }

  static Seed readSeed(ScenarioSection root) {
    return new Seed(root.get(SEED));
  }

  private static @Nullable Time readBoundTime(ScenarioSection root, Time duration) {
    Time at = root.find(BOUND_AT).orElse(null);
    if (at != null && at.compareTo(duration) > 0) {
      throw root.createError(BOUND_AT, "'" + at + "' is after the run; write at most " + duration);
    }
    return at;
  }

  private static Time readStep(ScenarioSection root, Time duration) {
    Time step = root.get(STEP, () -> ParseContext.computeDefaultStep(duration));
    if (step.compareTo(duration) > 0) {
      throw root.createError(
          STEP, "'" + step + "' is longer than the run; write at most " + duration);
    }
    if (duration.nanos() / step.nanos() > MAX_STEPS) {
      throw root.createError(
          STEP,
          "'%s' gives more than the limit of %s steps in %s; write a longer step"
              .formatted(step, MAX_STEPS, duration));
    }
    return step;
  }
}
