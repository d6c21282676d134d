package org.payrequire.topology.format;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.graph.Multigraph;
import org.jgrapht.nio.Attribute;
import org.jgrapht.nio.AttributeType;
import org.jgrapht.nio.DefaultAttribute;
import org.jgrapht.nio.graphml.GraphMLExporter;
import org.jgrapht.nio.graphml.GraphMLExporter.AttributeCategory;
import org.jspecify.annotations.Nullable;
import org.payrequire.io.InputException;
import org.payrequire.io.Numbers;
import org.payrequire.topology.Demand;
import org.payrequire.topology.Link;
import org.payrequire.topology.LinkSettings;
import org.payrequire.topology.Location;
import org.payrequire.topology.Router;
import org.payrequire.topology.Topology;
import org.payrequire.topology.importer.GraphImporter;
import org.payrequire.topology.importer.LinkAttribute;
import org.payrequire.units.Bitrate;

/**
 * Writes GML, GraphML and DOT with the same attributes, whose names carry their units. JGraphT's
 * GML and DOT exporters do not escape every name so that it reads back.
 */
final class GraphWriter {
  private final Topology topology;
  private final List<Map<String, Attribute>> nodes = new ArrayList<>();
  private final List<Map<String, Attribute>> edges = new ArrayList<>();

  GraphWriter(Topology topology, Function<Path, String> pathFormatter) {
    this.topology = topology;
    topology.getRouters().forEach(router -> nodes.add(createAttributes(router)));
    for (Link link : topology.getLinks()) {
      edges.add(createAttributes(LinkSettings.of(link), pathFormatter));
    }
    Map<Integer, StringJoiner> demandsBySource = new HashMap<>();
    for (Demand demand : topology.getDemands()) {
      demandsBySource
          .computeIfAbsent(demand.from(), source -> new StringJoiner(" "))
          .add(demand.to() + ":" + Numbers.formatExact(demand.rate().mbps()));
    }
    demandsBySource.forEach(
        (router, demands) -> putText(nodes.get(router), GraphImporter.DEMANDS_ATTRIBUTE, demands));
  }

  private static Map<String, Attribute> createAttributes(Router router) {
    Map<String, Attribute> values = new LinkedHashMap<>();
    putText(values, "label", router.name());
    Location location = router.location();
    if (location != null) {
      putNumber(values, "Latitude", location.latitude(), 0);
      putNumber(values, "Longitude", location.longitude(), 0);
    }
    return values;
  }

  /** What differs in the reverse direction has the prefix {@code reverse_}. */
  private static Map<String, Attribute> createAttributes(
      LinkSettings link, Function<Path, String> pathFormatter) {
    Map<String, Attribute> values = new LinkedHashMap<>();
    if (!link.tables().isEmpty()) {
      throw new InputException(
          "a link has a delay series or counters, which only YAML can hold; end the name in .yaml");
    }
    Bitrate capacity = link.capacity();
    putNumber(values, "capacity_mbps", capacity == null ? null : capacity.mbps(), 0);
    putNumber(values, "delay_ms", link.delay() == null ? null : link.delay().seconds(), 3);
    putText(values, "buffer", link.buffer());
    putNumber(values, "loss_percent", link.loss(), 2);
    putNumber(values, "igp_weight", link.weight(), 0);
    putText(values, "scheduler", link.scheduler());
    putText(
        values, "cell_users", link.cell() == null ? null : link.cell().formatUsers(pathFormatter));
    if (link.reverse() != null) {
      createAttributes(link.reverse(), pathFormatter)
          .forEach((name, value) -> values.put(LinkAttribute.REVERSE_PREFIX + name, value));
    }
    return values;
  }

  private static void putText(Map<String, Attribute> values, String name, @Nullable Object value) {
    if (value != null) {
      values.put(name, DefaultAttribute.createAttribute(value.toString()));
    }
  }

  /** Writes {@code value * 10^exponent} with a decimal point, as GML's integers have 32 bits. */
  private static void putNumber(
      Map<String, Attribute> values, String name, @Nullable Number value, int exponent) {
    if (value != null) {
      BigDecimal plain =
          new BigDecimal(value.toString()).movePointRight(exponent).stripTrailingZeros();
      String digits = plain.setScale(Math.max(1, plain.scale())).toPlainString();
      values.put(name, new DefaultAttribute<>(digits, AttributeType.DOUBLE));
    }
  }

  String toGml() {
    String body =
        formatGraph("  node [ id %s %s ]\n", "  edge [ source %s target %s %s ]\n", " ", " ");
    return "graph [\n  multigraph 1\n" + body + "]\n";
  }

  String toDot() {
    return "graph {\n" + formatGraph("  %s [%s];\n", "  %s -- %s [%s];\n", "=", ", ") + "}\n";
  }

  private String formatGraph(
      String nodeFormat, String edgeFormat, String assignment, String delimiter) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < nodes.size(); i++) {
      out.append(nodeFormat.formatted(i, formatAttributes(nodes.get(i), assignment, delimiter)));
    }
    for (int i = 0; i < edges.size(); i++) {
      Link link = topology.getLinks().get(i);
      String attributes = formatAttributes(edges.get(i), assignment, delimiter);
      out.append(edgeFormat.formatted(link.from(), link.to(), attributes));
    }
    return out.toString();
  }

  /** GML is ASCII, without quotes or bare ampersands; in DOT a backslash begins an escape. */
  private static String escapeEntities(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      boolean isReserved = c < ' ' || c > '~' || "\"&\\".indexOf(c) >= 0;
      escaped.append(isReserved ? "&#" + c + ";" : Character.toString(c));
    }
    return escaped.toString();
  }

  private static String formatAttributes(
      Map<String, Attribute> values, String assignment, String delimiter) {
    StringJoiner pairs = new StringJoiner(delimiter);
    values.forEach((name, value) -> pairs.add(name + assignment + formatValue(value)));
    return pairs.toString();
  }

  private static String formatValue(Attribute attribute) {
    String text = attribute.getValue();
    return attribute.getType() == AttributeType.STRING ? '"' + escapeEntities(text) + '"' : text;
  }

  String toGraphMl() {
    GraphMLExporter<Integer, Integer> exporter = new GraphMLExporter<>(String::valueOf);
    registerAttributes(exporter, nodes, AttributeCategory.NODE);
    registerAttributes(exporter, edges, AttributeCategory.EDGE);
    exporter.setVertexAttributeProvider(nodes::get);
    exporter.setEdgeAttributeProvider(edges::get);
    StringWriter out = new StringWriter();
    Graph<Integer, Integer> graph = new Multigraph<>(null, null, false);
    IntStream.range(0, nodes.size()).forEach(graph::addVertex);
    for (int i = 0; i < edges.size(); i++) {
      graph.addEdge(topology.getLinks().get(i).from(), topology.getLinks().get(i).to(), i);
    }
    exporter.exportGraph(graph, out);
    return out.toString().replace(System.lineSeparator(), "\n");
  }

  private static void registerAttributes(
      GraphMLExporter<Integer, Integer> exporter,
      List<Map<String, Attribute>> elements,
      AttributeCategory category) {
    Map<String, Attribute> examples = new LinkedHashMap<>();
    elements.forEach(examples::putAll);
    examples.forEach((name, value) -> exporter.registerAttribute(name, category, value.getType()));
  }
}
