package org.payrequire.records;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.payrequire.control.IngressPolicy;
import org.payrequire.io.Excerpts;
import org.payrequire.io.InputException;
import org.payrequire.io.csv.CsvRow;
import org.payrequire.records.row.ContractState;
import org.payrequire.records.row.CustomerRow;
import org.payrequire.records.row.ForecastRow;
import org.payrequire.records.row.IngressRow;
import org.payrequire.records.row.LedgerRow;
import org.payrequire.records.row.LevelRow;
import org.payrequire.records.row.LinkRow;
import org.payrequire.records.row.PathRow;
import org.payrequire.records.row.RuleRow;
import org.payrequire.units.Grade;
import org.payrequire.units.Measures;

/** Converts one CSV row of a run's table to its typed record, and validates each cell. */
record TableRowParser(CsvRow cells, Map<String, Integer> columns, RouterPathParser pathParser) {
  CustomerRow toCustomerRow() {
    return new CustomerRow(
        parseTimeNs(),
        getText("customer"),
        parseContractState(),
        parseGrade("grade_asked"),
        parseGrade("grade_delivered"),
        parseGrade("grade_believed"),
        parseDouble("offered_mbps"),
        parseDouble("delivered_mbps"),
        getText("delay_ms").isEmpty() ? null : parseMeasures(),
        getText("outcome"),
        parsePath(),
        parseOptionalDouble("demand_mbps", Double.NaN));
  }

  PathRow toPathRow() {
    return new PathRow(parseTimeNs(), getText("customer"), parsePath(), parseDouble("share"));
  }

  IngressRow toIngressRow() {
    return new IngressRow(
        parseTimeNs(),
        parseRouter("router"),
        getText("customer"),
        parsePolicy(),
        getText("agent"),
        (long) parseDouble("cause"));
  }

  private IngressPolicy parsePolicy() {
    double limitMbps =
        getText("limit_mbps").isEmpty() ? IngressPolicy.UNLIMITED_MBPS : parseDouble("limit_mbps");
    requireValid("limit_mbps", limitMbps >= 0);
    Map<Integer, Double> shares = new HashMap<>();
    try {
      for (String item : getText("shares").split(" ", -1)) {
        String[] parts = item.split(":", -1);
        requireValid("shares", parts.length == 2);
        shares.put(Integer.valueOf(parts[0]), Double.valueOf(parts[1]));
      }
      return IngressPolicy.of(shares, limitMbps);
    } catch (IllegalArgumentException e) {
      throw createInvalidValueError("shares");
    }
  }

  private List<String> parsePath() {
    return pathParser.parse(getText("path")).orElseThrow(() -> createInvalidValueError("path"));
  }

  /** Returns {@code fallback} if the run's format lacks {@code column}. */
  private double parseOptionalDouble(String column, double fallback) {
    return columns.containsKey(column) ? parseDouble(column) : fallback;
  }

  LinkRow toLinkRow() {
    return new LinkRow(
        parseTimeNs(),
        parseRouter("from"),
        parseRouter("to"),
        parseDouble("offered_mbps"),
        parseDouble("utilisation"),
        parseMeasures(),
        parseGrade("grade_believed"),
        parseOptionalDouble("capacity_mbps", Double.NaN));
  }

  RuleRow toRuleRow() {
    return new RuleRow(
        parseTimeNs(),
        parseRouter("router"),
        getText("customer"),
        parseRouter("source"),
        parseRouter("destination"),
        parseBoolean("action", "write", "remove"),
        parseRouter("next_hop"),
        getText("port"),
        (long) parseDouble("cause"),
        (int) parseOptionalDouble("label", IngressPolicy.DEFAULT_LABEL));
  }

  LedgerRow toLedgerRow() {
    return new LedgerRow(
        parseTimeNs(),
        getText("customer"),
        parseBoolean("kind", "charge", "refund"),
        parseDecimal("amount", amount -> amount));
  }

  ForecastRow toForecastRow() {
    return new ForecastRow(
        parseTimeNs(), getText("port"), parseDouble("forecast_mbps"), parseDouble("actual_mbps"));
  }

  LevelRow toLevelRow() {
    return new LevelRow(
        parseTimeNs(), (int) parseDouble("level_forecast"), (int) parseDouble("level_actual"));
  }

  String getText(String column) {
    return cells.getRawText(Objects.requireNonNull(columns.get(column)));
  }

  private double parseDouble(String column) {
    return cells.getNumber(Objects.requireNonNull(columns.get(column)));
  }

  private <T> T parseDecimal(String column, Function<BigDecimal, T> converter) {
    try {
      return converter.apply(new BigDecimal(getText(column)));
    } catch (NumberFormatException | ArithmeticException e) {
      throw createInvalidValueError(column);
    }
  }

  private long parseTimeNs() {
    return parseDecimal("time_s", seconds -> seconds.scaleByPowerOfTen(9).longValueExact());
  }

  private int parseGrade(String column) {
    int grade = (int) parseDouble(column);
    requireValid(column, grade >= 0 && grade <= Grade.FIVE.value());
    return grade;
  }

  private String parseRouter(String column) {
    requireValid(column, pathParser.hasRouter(getText(column)));
    return getText(column);
  }

  private boolean parseBoolean(String column, String trueText, String falseText) {
    requireValid(column, getText(column).equals(trueText) || getText(column).equals(falseText));
    return getText(column).equals(trueText);
  }

  private ContractState parseContractState() {
    return Stream.of(ContractState.values())
        .filter(state -> state.toString().equals(getText("contract")))
        .findFirst()
        .orElseThrow(() -> createInvalidValueError("contract"));
  }

  private Measures parseMeasures() {
    return new Measures(
        parseDouble("delay_ms"),
        parseDouble("bandwidth_mbps"),
        parseDouble("loss"),
        parseDouble("jitter_ms"));
  }

  private void requireValid(String column, boolean isValid) {
    if (!isValid) {
      throw createInvalidValueError(column);
    }
  }

  private InputException createInvalidValueError(String column) {
    return cells.createError(
        "damaged: invalid value '%s' in column '%s'"
            .formatted(Excerpts.truncate(getText(column)), column));
  }
}
