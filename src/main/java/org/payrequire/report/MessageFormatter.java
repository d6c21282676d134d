package org.payrequire.report;

import static org.payrequire.report.ValueFormatter.formatCount;
import static org.payrequire.report.ValueFormatter.formatPath;
import static org.payrequire.report.ValueFormatter.formatRate;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.StringReader;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.payrequire.io.ClasspathResources;
import org.payrequire.io.Numbers;
import org.payrequire.records.Overview;
import org.payrequire.records.RunPortIndex;
import org.payrequire.records.row.MessageRow;

/**
 * Describes a message's content in one line, from {@code message-templates.properties}. A message
 * that matches no template, such as a plug-in's, is shown as its JSON.
 */
public final class MessageFormatter {
  /** The types that report a measurement or a forecast, and so can trigger a reroute. */
  private static final Set<String> TRIGGER_TYPES =
      Set.of("Alarm", "LinkChange", "LinkUpdate", "Outlook", "DelayOutlook");

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([\\w/]+):?(\\w*)}");
  private static final int MAX_LISTED_ITEMS = 3;

  private final Properties templates = new Properties();
  private final RunPortIndex ports;

  public MessageFormatter(Overview overview) {
    ports = new RunPortIndex(overview);
    String resource = RunReport.RESOURCE_DIRECTORY + "message-templates.properties";
    Uncheck.run(() -> templates.load(new StringReader(ClasspathResources.readText(resource))));
  }

  public static boolean isTrigger(MessageRow message) {
    return TRIGGER_TYPES.contains(message.type());
  }

  public String formatWithSender(MessageRow message) {
    return "message " + message.id() + " from " + message.from() + ": " + formatContent(message);
  }

  public String formatContent(MessageRow message) {
    JsonNode content = message.parseContent();
    String template = templates.getProperty(selectTemplateKey(message.type(), content));
    if (template == null) {
      return message.content();
    }
    StringBuilder text = new StringBuilder();
    Matcher placeholder = PLACEHOLDER.matcher(template);
    while (placeholder.find()) {
      JsonNode value = content.at("/" + placeholder.group(1));
      if (value.isMissingNode()) {
        // A plug-in's message may have the type name of a built-in one.
        return message.content();
      }
      placeholder.appendReplacement(text, "");
      text.append(formatValue(value, placeholder.group(2)));
    }
    return placeholder.appendTail(text).toString();
  }

  private static String selectTemplateKey(String type, JsonNode content) {
    return switch (type) {
      case "MoveAside" -> type + "." + content.path("urge").asText();
      case "LinkChange" -> type + "." + classifyLinkChange(content);
      default -> type;
    };
  }

  private static String classifyLinkChange(JsonNode content) {
    if (!content.at("/wire/up").asBoolean()) {
      return "down";
    }
    int grade = content.path("grade").asInt();
    int previousGrade = content.path("previous_grade").asInt(grade);
    return grade == previousGrade ? "up" : grade < previousGrade ? "fall" : "rise";
  }

  private String formatValue(JsonNode value, String format) {
    return switch (format) {
      case "" -> value.asText();
      case "rate" -> formatRate(value.asDouble());
      case "credits" -> Numbers.format(value.asDouble(), 6);
      case "number" -> Numbers.format(value.asDouble(), 3);
      case "percent" -> Numbers.format(100 * value.asDouble(), 3);
      case "reason" -> templates.getProperty("reason." + value.asText(), value.asText());
      case "customerOrAll" -> value.isNull() ? "every refused customer" : value.asText();
      case "beneficiary" -> value.isNull() ? "" : ", to free bandwidth for " + value.asText();
      case "linkCount" -> formatCount(value.size(), "link");
      case "customerCount" -> formatCount(value.size(), "variable-rate customer");
      case "path" ->
          formatPath(ports.toRouterPath(value.valueStream().map(JsonNode::asText).toList()));
      case "counters" ->
          formatList(
              value
                  .propertyStream()
                  .map(
                      entry ->
                          entry.getKey()
                              + " "
                              + (entry.getValue().asText().isEmpty()
                                  ? "missing"
                                  : entry.getValue().asText())));
      case "list" -> formatList(value.valueStream().map(JsonNode::asText));
      case "customers" -> formatList(value.findValuesAsText("customer").stream().distinct());
      case "residuals" -> formatList(value.valueStream().map(MessageFormatter::formatResidual));
      default -> throw new IllegalArgumentException("unknown template format '" + format + "'");
    };
  }

  private static String formatResidual(JsonNode link) {
    return formatRate(link.path("room_mbps").asDouble()) + " on " + link.path("port").asText();
  }

  private static String formatList(Stream<String> stream) {
    List<String> items = stream.toList();
    int excess = items.size() - MAX_LISTED_ITEMS;
    return excess <= 0
        ? String.join(", ", items)
        : String.join(", ", items.subList(0, MAX_LISTED_ITEMS)) + " and " + excess + " more";
  }
}
