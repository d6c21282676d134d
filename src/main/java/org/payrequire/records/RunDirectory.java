package org.payrequire.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.io.InputException;
import org.payrequire.io.csv.CsvFile;
import org.payrequire.io.json.Json;
import org.payrequire.records.row.CustomerRow;
import org.payrequire.records.row.ForecastRow;
import org.payrequire.records.row.IngressRow;
import org.payrequire.records.row.LedgerRow;
import org.payrequire.records.row.LevelRow;
import org.payrequire.records.row.LinkRow;
import org.payrequire.records.row.PathRow;
import org.payrequire.records.row.RuleRow;

/**
 * Reads the directory of a finished run. Tables are streamed in file order. A missing, truncated or
 * corrupt file causes an {@link InputException} that names it.
 */
public final class RunDirectory {
  private final Path directory;
  private final Summary summary;
  private final Overview overview;
  private final JsonNode rowCounts;
  private final RouterPathParser pathParser;

  /** Opens a run that has just finished, whose summary and overview are still in memory. */
  public RunDirectory(Path directory, Summary summary, Overview overview) {
    this.directory = directory;
    this.summary = summary;
    this.overview = overview;
    rowCounts = Json.read(RunFile.ROWS.resolveIn(directory), JsonNode.class);
    pathParser = new RouterPathParser(overview);
  }

  /** Opens a run that has full records, and checks that no file is missing or truncated. */
  public static RunDirectory open(Path directory) {
    Summary summary = readSummary(directory);
    if (!hasRecords(directory)) {
      throw new InputException(
          directory,
          "this run recorded only its summary, and has no messages.jsonl or tables; run it again with --set record=changes");
    }
    RunFile.TABLES.stream()
        .filter(table -> table.existsIn(summary.format()))
        .forEach(table -> checkLastLine(table.resolveIn(directory)));
    Overview overview = Json.readComplete(RunFile.OVERVIEW.resolveIn(directory), Overview.class);
    RunDirectory run = new RunDirectory(directory, summary, overview);
    if (run.hasLevels()) {
      checkLastLine(RunFile.LEVELS.resolveIn(directory));
    }
    try (MessageLogReader messages = run.openMessages()) {
      messages.checkLastMessage();
    }
    return run;
  }

  /** Reads the summary of a finished run in any supported format, at any recording level. */
  public static Summary readSummary(Path directory) {
    Path file = RunFile.SUMMARY.resolveIn(directory);
    if (!Files.isDirectory(directory)) {
      throw new InputException(directory, "no such directory; name the directory that 'run' wrote");
    }
    if (!Files.exists(file)) {
      throw new InputException(
          file, "missing: the run was interrupted, or this is not a run directory");
    }
    JsonNode json = Json.read(file, JsonNode.class);
    if (!json.has("fingerprint")) {
      throw new InputException(file, "not a run's summary; name the directory that 'run' wrote");
    }
    int format = json.path("format").asInt();
    if (format < 1 || format > Summary.FORMAT) {
      throw new InputException(
          file,
          "the run has format %s, and this release reads formats 1 to %s; use the release that wrote it"
              .formatted(json.path("format").asText("none"), Summary.FORMAT));
    }
    return Json.readComplete(file, Summary.addAbsentKeys((ObjectNode) json, format), Summary.class);
  }

  /** Returns false for a run with {@code record: summary}. */
  public static boolean hasRecords(Path directory) {
    return Stream.of(RunFile.values())
        .anyMatch(file -> file != RunFile.SUMMARY && Files.exists(file.resolveIn(directory)));
  }

  private static void checkLastLine(Path file) {
    try (SeekableByteChannel channel = Files.newByteChannel(file)) {
      ByteBuffer lastByte = ByteBuffer.allocate(1);
      channel.position(Math.max(0, channel.size() - 1)).read(lastByte);
      if (lastByte.get(0) != '\n') {
        throw createCorruptionError(file, "it is truncated");
      }
    } catch (IOException e) {
      throw InputException.of(file, e);
    }
  }

  static InputException createCorruptionError(Path file, String problem) {
    return new InputException(
        file, "damaged: " + problem + "; copy the directory again, or run its scenario.yaml again");
  }

  public Path getPath() {
    return directory;
  }

  public Summary getSummary() {
    return summary;
  }

  public Overview getOverview() {
    return overview;
  }

  /** Returns the number of rows that the run wrote to {@code table}. */
  public long getRowCount(RunFile table) {
    if (!rowCounts.path(table.getFileName()).isIntegralNumber()) {
      throw createCorruptionError(
          RunFile.ROWS.resolveIn(directory), "it has no row count for " + table.getFileName());
    }
    return rowCounts.path(table.getFileName()).asLong();
  }

  /** Opens the message log. The caller must close it. */
  public MessageLogReader openMessages() {
    return new MessageLogReader(RunFile.MESSAGES.resolveIn(directory), summary.messages());
  }

  /** Passes the rows of the customers that match {@code customers} to {@code action}. */
  public void forEachCustomerRow(Predicate<String> customers, Consumer<CustomerRow> action) {
    forEachRow(RunFile.CUSTOMERS, customers, row -> action.accept(row.toCustomerRow()));
  }

  /** Passes the matching customers' paths to {@code action}; none in a run of format 1. */
  public void forEachPathRow(Predicate<String> customers, Consumer<PathRow> action) {
    forEachRow(RunFile.PATHS, customers, row -> action.accept(row.toPathRow()));
  }

  /** Passes the matching customers' policies to {@code action}; none in a run of format 1. */
  public void forEachIngressRow(Predicate<String> customers, Consumer<IngressRow> action) {
    forEachRow(RunFile.INGRESS, customers, row -> action.accept(row.toIngressRow()));
  }

  public void forEachRuleRow(Predicate<String> customers, Consumer<RuleRow> action) {
    forEachRow(RunFile.ROUTES, customers, row -> action.accept(row.toRuleRow()));
  }

  public void forEachLedgerRow(Predicate<String> customers, Consumer<LedgerRow> action) {
    forEachRow(RunFile.LEDGER, customers, row -> action.accept(row.toLedgerRow()));
  }

  public void forEachLinkRow(Consumer<LinkRow> action) {
    forEachRow(RunFile.LINKS, null, row -> action.accept(row.toLinkRow()));
  }

  public void forEachForecastRow(Consumer<ForecastRow> action) {
    forEachRow(RunFile.FORECASTS, null, row -> action.accept(row.toForecastRow()));
  }

  /** Reads {@code levels.csv}, if the version that wrote the run had that table. */
  public void forEachLevelRow(Consumer<LevelRow> action) {
    if (hasLevels()) {
      forEachRow(RunFile.LEVELS, null, row -> action.accept(row.toLevelRow()));
    }
  }

  private boolean hasLevels() {
    return rowCounts.has(RunFile.LEVELS.getFileName());
  }

  private void forEachRow(
      RunFile table, @Nullable Predicate<String> customers, Consumer<TableRowParser> action) {
    if (!table.existsIn(summary.format())) {
      return;
    }
    Path file = table.resolveIn(directory);
    long[] rowCount = {0};
    CsvFile.readGenerated(
        file,
        csv -> {
          Map<String, Integer> columns = new HashMap<>();
          table
              .getColumns(summary.format())
              .forEach(name -> columns.put(name, csv.requireColumn(name)));
          csv.forEachRow(
              cells -> {
                rowCount[0]++;
                TableRowParser row = new TableRowParser(cells, columns, pathParser);
                if (customers == null || customers.test(row.getText("customer"))) {
                  action.accept(row);
                }
              });
          return csv;
        });
    if (rowCount[0] != getRowCount(table)) {
      throw createCorruptionError(
          file, "it has " + rowCount[0] + " rows, but the run wrote " + getRowCount(table));
    }
  }
}
