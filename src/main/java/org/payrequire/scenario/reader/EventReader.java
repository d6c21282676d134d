package org.payrequire.scenario.reader;

import static org.payrequire.scenario.reader.TopologyReader.LINK_SCHEMA;
import static org.payrequire.scenario.schema.SchemaKey.required;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.payrequire.io.NameSuggester;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.market.MarketConfig;
import org.payrequire.scenario.ControlConfig;
import org.payrequire.scenario.ScenarioEvent;
import org.payrequire.scenario.schema.MappingSchema;
import org.payrequire.scenario.schema.ParseContext;
import org.payrequire.scenario.schema.ScenarioSection;
import org.payrequire.scenario.schema.SchemaKey;
import org.payrequire.scenario.schema.UnionSchema;
import org.payrequire.scenario.schema.ValueSchema;
import org.payrequire.scenario.schema.ValueType;
import org.payrequire.topology.Link;
import org.payrequire.topology.LinkSettings;
import org.payrequire.topology.Topology;
import org.payrequire.traffic.Customer;
import org.payrequire.units.Time;

/** Reads the {@code events} section of a scenario. */
final class EventReader {
  private static final ValueSchema ENDS = new ValueSchema.ListOf(ValueSchema.TEXT);
  private static final ValueSchema ROUTER_OR_LINK =
      new ValueSchema.AnyOf(List.of(ValueSchema.TEXT, ENDS));
  private static final SchemaKey<Time> AT =
      required("at", ValueType.TIME, "The time of the event.");
  private static final SchemaKey<YamlNode> FAIL =
      required("fail", ROUTER_OR_LINK, "The router, or link [A, B], that fails.");
  private static final SchemaKey<YamlNode> RESTORE =
      required("restore", ROUTER_OR_LINK, "The router, or link [A, B], to restore.");
  private static final SchemaKey<YamlNode> LINK =
      required("link", ENDS, "The two ends of the links that change.");
  private static final SchemaKey<YamlNode> REVERSE =
      SchemaKey.optional("reverse", LINK_SCHEMA, "The values of the reverse direction.");
  private static final SchemaKey<YamlNode> SET =
      required("set", LINK_SCHEMA.withKeys(REVERSE), "The new link properties.");
  private static final SchemaKey<String> CRASH =
      required("crash", ValueType.NAME, "The agent that crashes.");
  private static final SchemaKey<String> RESTART =
      required("restart", ValueType.NAME, "The agent that restarts.");
  private static final UnionSchema SCHEMAS =
      new UnionSchema()
          .addVariant(FAIL, MappingSchema.of(AT, FAIL))
          .addVariant(RESTORE, MappingSchema.of(AT, RESTORE))
          .addVariant(LINK, MappingSchema.of(AT, LINK, SET))
          .addVariant(CRASH, MappingSchema.of(AT, CRASH))
          .addVariant(RESTART, MappingSchema.of(AT, RESTART));

  static final SchemaKey<YamlNode> EVENTS =
      SchemaKey.optional(
          "events", ValueSchema.ofList(SCHEMAS.toValueSchema()), "Failures, repairs and changes.");

  private final Topology topology;
  private final Set<String> agentNames;
  private final Map<Long, List<Integer>> linksByEnds = new HashMap<>();

  private EventReader(Topology topology, Set<String> agentNames) {
    this.topology = topology;
    this.agentNames = agentNames;
    for (int i = 0; i < topology.getLinks().size(); i++) {
      Link link = topology.getLinks().get(i);
      long ends = encodeEnds(link.from(), link.to());
      linksByEnds.computeIfAbsent(ends, key -> new ArrayList<>()).add(i);
    }
  }

  static List<ScenarioEvent> read(
      ScenarioSection root,
      ParseContext context,
      List<Customer> customers,
      ControlConfig control,
      MarketConfig market) {
    List<ScenarioSection> entries = root.getSections(EVENTS, SCHEMAS::selectVariant);
    if (entries.isEmpty()) {
      return List.of();
    }
    Topology topology = context.topology();
    List<ScenarioEvent> events =
        new EventReader(topology, listAgents(topology, customers, control, market))
            .readSorted(entries.stream())
            .filter(event -> event.at().compareTo(context.duration()) <= 0)
            .toList();
    context.warnOfEntriesAfterRun(entries.size() - (long) events.size(), "events");
    return events;
  }

  /** Reads the events other than agents' crashes and restarts. */
  static List<ScenarioEvent> readNetworkEvents(ScenarioSection root, Topology topology) {
    Stream<ScenarioSection> entries =
        root.getSections(EVENTS, SCHEMAS::selectVariant).stream()
            .filter(entry -> !entry.has(CRASH) && !entry.has(RESTART));
    return new EventReader(topology, Set.of()).readSorted(entries).toList();
  }

  private static Set<String> listAgents(
      Topology topology, List<Customer> customers, ControlConfig control, MarketConfig market) {
    Set<String> agentNames = new LinkedHashSet<>();
    agentNames.add("predictor");
    agentNames.add("controller");
    market.traders().forEach(trader -> agentNames.add(trader.name()));
    market.traders().forEach(trader -> agentNames.addAll(trader.branches().values()));
    agentNames.addAll(control.agents());
    for (int router = 0; router < topology.getRouters().size(); router++) {
      agentNames.add("monitor/" + topology.getRouterName(router));
      agentNames.add("reconfig/" + topology.getRouterName(router));
    }
    customers.forEach(
        customer -> agentNames.add("customer/" + topology.getRouterName(customer.from())));
    return agentNames;
  }

  private Stream<ScenarioEvent> readSorted(Stream<ScenarioSection> entries) {
    return entries.map(this::readEvent).sorted(Comparator.comparing(ScenarioEvent::at));
  }

  private ScenarioEvent readEvent(ScenarioSection entry) {
    Time at = entry.get(AT);
    if (entry.has(FAIL) || entry.has(RESTORE)) {
      boolean isUp = entry.has(RESTORE);
      YamlNode target = entry.get(isUp ? RESTORE : FAIL);
      return target.isList()
          ? new ScenarioEvent.SetLinksUp(at, findLinks(target), isUp)
          : new ScenarioEvent.SetRouterUp(at, topology.requireRouter(target), isUp);
    }
    if (entry.has(LINK)) {
      if (entry.get(SET).getKeys().isEmpty()) {
        throw entry.createError(SET, "nothing is set; write a change such as {loss: 3 %}");
      }
      YamlNode change = entry.getSection(SET).getNode();
      change.find("reverse").ifPresent(reverse -> reverse.allowKeys(LINK_SCHEMA.names()));
      // Only the topology can name a series.
      Stream.of(change, change.get("reverse", ""))
          .forEach(side -> side.find("delay").ifPresent(YamlNode::getText));
      List<Integer> links = findLinks(entry.get(LINK));
      int source = topology.requireRouter(entry.get(LINK).getItems().get(0));
      return new ScenarioEvent.SetLinks(at, links, source, LinkSettings.of(change));
    }
    boolean isUp = entry.has(RESTART);
    return new ScenarioEvent.SetAgentUp(at, readAgentName(entry, isUp ? RESTART : CRASH), isUp);
  }

  private List<Integer> findLinks(YamlNode pair) {
    List<YamlNode> ends = pair.getItems();
    if (ends.size() != 2) {
      throw pair.createError("a link has two ends; write them as [A, B]");
    }
    int from = topology.requireRouter(ends.get(0));
    List<Integer> links = linksByEnds.get(encodeEnds(from, topology.requireRouter(ends.get(1))));
    if (links == null) {
      throw pair.createError(
          "no link joins '%s' and '%s'; name the two ends of one"
              .formatted(ends.get(0).getText(), ends.get(1).getText()));
    }
    return List.copyOf(links);
  }

  private long encodeEnds(int router1, int router2) {
    return (long) Math.min(router1, router2) * topology.getRouters().size()
        + Math.max(router1, router2);
  }

  private String readAgentName(ScenarioSection entry, SchemaKey<String> key) {
    String name = entry.get(key);
    if (!agentNames.contains(name)) {
      throw entry.createError(
          key, "no agent is named '" + name + "'; " + NameSuggester.suggest(name, agentNames));
    }
    return name;
  }
}
