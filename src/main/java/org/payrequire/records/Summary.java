package org.payrequire.records;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.io.json.Json;

/**
 * A run's aggregate results: the content of {@code summary.json}. In a run of format 1, a figure
 * that format 2 added is NaN, or null if its type is a reference.
 *
 * @param routers the number of routers
 * @param links the number of links
 * @param customers the number of customers
 * @param contracts the number of customers that bought a contract
 * @param servedShare the share of the requested customer-time with at least the requested grade; 1
 *     if none was requested
 * @param servedVolumeShare the share of the demanded volume that was delivered with at least the
 *     requested grade
 * @param carriedShare the share of the demanded volume that was delivered with any grade
 * @param servedShareGrade1 the served share of the customers that requested grade 1; null if none
 *     did
 * @param servedShareGrade2 the same for grade 2
 * @param servedShareGrade3 the same for grade 3
 * @param servedShareGrade4 the same for grade 4
 * @param servedShareGrade5 the same for grade 5
 * @param minServedShare the served share of the least served customer; 1 if there is no customer
 * @param fairness Jain's index of the customers' served shares; 1 if they are all equal
 * @param maxUtilisation the highest offered load over capacity, of any port at any time
 * @param meanRepairS the mean duration of an SLA violation, in seconds; 0 if there was none
 * @param keptShare SLA compliance: the share of the contracted customer-time with at least the
 *     contracted grade; 1 if none was sold
 * @param reroutes the number of times that a customer's traffic was delivered on a different path
 *     than before
 * @param loops the number of forwarding loops
 * @param messages the number of messages that the agents sent
 * @param controlBytes the size of all messages, as lines of {@code messages.jsonl}
 * @param revenue charges minus refunds, in credits
 * @param refunds the refunds for SLA violations, in credits
 * @param welfare the sum over the customers of budget times served share
 * @param suspensions the number of times that a contract was suspended
 * @param oversold the number of rules that reserved more fixed rate on a link than its capacity
 * @param strayRules the number of rules at the end of the run that no traffic follows
 * @param tlpq the traffic level prediction quality in percent; null if no level was forecast
 * @param fingerprint a hash of all messages and results
 * @param format the format version of the run directory
 */
public record Summary(
    int routers,
    int links,
    int customers,
    int contracts,
    double servedShare,
    double servedVolumeShare,
    double carriedShare,
    @JsonProperty("served_share_grade_1") @Nullable Double servedShareGrade1,
    @JsonProperty("served_share_grade_2") @Nullable Double servedShareGrade2,
    @JsonProperty("served_share_grade_3") @Nullable Double servedShareGrade3,
    @JsonProperty("served_share_grade_4") @Nullable Double servedShareGrade4,
    @JsonProperty("served_share_grade_5") @Nullable Double servedShareGrade5,
    double minServedShare,
    double fairness,
    double maxUtilisation,
    double meanRepairS,
    double keptShare,
    long reroutes,
    long loops,
    long messages,
    @Nullable Long controlBytes,
    BigDecimal revenue,
    BigDecimal refunds,
    double welfare,
    long suspensions,
    long oversold,
    long strayRules,
    @Nullable Double tlpq,
    String fingerprint,
    int format) {
  /** The format that this release writes. */
  public static final int FORMAT = 2;

  /** The JSON keys of the numeric results, in file order: all before the fingerprint. */
  public static final List<String> NUMBERS =
      Stream.of(Summary.class.getRecordComponents())
          .map(component -> new SnakeCaseStrategy().translate(component.getName()))
          .map(key -> key.replaceFirst("\\d", "_$0"))
          .takeWhile(key -> !key.equals("fingerprint"))
          .toList();

  /**
   * Adds the keys that an earlier version's {@code json} lacks, with values that mark them as
   * absent.
   */
  static ObjectNode addAbsentKeys(ObjectNode json, int format) {
    json.putIfAbsent("tlpq", json.nullNode());
    if (format == FORMAT) {
      return json;
    }
    Stream.of(
            "served_volume_share",
            "carried_share",
            "min_served_share",
            "fairness",
            "max_utilisation",
            "mean_repair_s")
        .forEach(key -> json.put(key, Double.NaN));
    NUMBERS.stream().filter(key -> key.startsWith("served_share_grade_")).forEach(json::putNull);
    return json.putNull("control_bytes");
  }

  /** Returns the numeric results by their {@link #NUMBERS keys}, without those that are absent. */
  public Map<String, BigDecimal> numbers() {
    JsonNode json = Json.MAPPER.valueToTree(this);
    Map<String, BigDecimal> numbers = new LinkedHashMap<>();
    NUMBERS.stream()
        .filter(key -> Double.isFinite(json.get(key).asDouble(Double.NaN)))
        .forEach(key -> numbers.put(key, json.get(key).decimalValue()));
    return numbers;
  }
}
