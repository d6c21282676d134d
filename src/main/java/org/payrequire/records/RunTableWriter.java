package org.payrequire.records;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.payrequire.control.EstimateRecorder;
import org.payrequire.control.LevelForecast;
import org.payrequire.io.EnumNames;
import org.payrequire.io.Numbers;
import org.payrequire.io.csv.CsvWriter;
import org.payrequire.io.json.Json;
import org.payrequire.market.Ledger;
import org.payrequire.platform.Mail;
import org.payrequire.records.row.CustomerRow;
import org.payrequire.records.row.IngressRow;
import org.payrequire.records.row.LinkRow;
import org.payrequire.records.row.PathRow;
import org.payrequire.records.row.RuleRow;
import org.payrequire.units.Measures;
import org.payrequire.units.Time;

/** Writes a run's CSV tables row by row, and their row counts when it is closed. */
public final class RunTableWriter implements AutoCloseable {
  private final Map<RunFile, CsvWriter> tables = new EnumMap<>(RunFile.class);
  private final long[] rowCounts = new long[RunFile.values().length];
  private final Path directory;
  private long lastTimeNs = -1;
  private BigDecimal lastSeconds = BigDecimal.ZERO;

  public RunTableWriter(Path directory) {
    this.directory = directory;
    for (RunFile table : RunFile.TABLES) {
      tables.put(table, createTable(table));
    }
    tables.put(RunFile.LEVELS, createTable(RunFile.LEVELS));
  }

  public void writeCustomerRow(CustomerRow row) {
    CsvWriter out =
        startRow(RunFile.CUSTOMERS, row.timeNs())
            .addText(row.customer())
            .addText(row.contract().toString())
            .addInteger(row.requestedGrade())
            .addInteger(row.deliveredGrade())
            .addInteger(row.estimatedGrade())
            .addNumber(row.offeredMbps())
            .addNumber(row.deliveredMbps());
    writeMeasures(out, row.measures())
        .addText(row.outcome())
        .addText(String.join(">", row.path()))
        .addNumber(row.demandMbps())
        .endRow();
  }

  public void writePathRow(PathRow row) {
    startRow(RunFile.PATHS, row.timeNs())
        .addText(row.customer())
        .addText(String.join(">", row.path()))
        .addNumber(row.share())
        .endRow();
  }

  public void writeIngressRow(IngressRow row) {
    StringJoiner shares = new StringJoiner(" ");
    row.policy()
        .shares()
        .forEach((label, share) -> shares.add(label + ":" + Numbers.format(share)));
    startRow(RunFile.INGRESS, row.timeNs())
        .addText(row.router())
        .addText(row.customer())
        .addText(shares.toString())
        .addNumber(row.policy().limitMbps())
        .addText(row.agent())
        .addText(formatCause(row.cause()))
        .endRow();
  }

  private static String formatCause(long cause) {
    return cause == Mail.NO_CAUSE ? "" : Long.toString(cause);
  }

  public void writeLinkRow(LinkRow row) {
    CsvWriter out =
        startRow(RunFile.LINKS, row.timeNs())
            .addText(row.from())
            .addText(row.to())
            .addNumber(row.offeredMbps())
            .addNumber(row.utilisation());
    writeMeasures(out, row.measures())
        .addText(row.estimatedGrade() == 0 ? "" : Integer.toString(row.estimatedGrade()))
        .addNumber(row.capacityMbps())
        .endRow();
  }

  /** Writes a row of {@code routes.csv}, for a change that {@code agent} made. */
  public void writeRuleRow(RuleRow row, String agent) {
    startRow(RunFile.ROUTES, row.timeNs())
        .addText(row.router())
        .addText(row.customer())
        .addText(row.source())
        .addText(row.destination())
        .addText(row.isWrite() ? "write" : "remove")
        .addText(row.nextHop())
        .addText(row.port())
        .addText(agent)
        .addText(formatCause(row.cause()))
        .addInteger(row.label())
        .endRow();
  }

  public void writeLedgerRow(Ledger.Entry entry, String trader) {
    startRow(RunFile.LEDGER, entry.timeNs())
        .addText(entry.customer())
        .addText(EnumNames.format(entry.kind()))
        .addNumber(entry.amount())
        .addText(trader)
        .endRow();
  }

  public void writeForecastRow(EstimateRecorder.ForecastOutcome outcome) {
    startRow(RunFile.FORECASTS, outcome.timeNs())
        .addText(outcome.port().from().toString())
        .addText(outcome.port().to().toString())
        .addText(outcome.port().toString())
        .addInteger(outcome.level())
        .addNumber(outcome.delayMs())
        .addNumber(outcome.forecastMbps())
        .addNumber(outcome.actualMbps())
        .endRow();
  }

  public void writeLevelRow(
      long timeNs, LevelForecast forecast, int actualLevel, double actualMbps) {

    startRow(RunFile.LEVELS, timeNs)
        .addText(Objects.toString(forecast.customer(), ""))
        .addText(Objects.toString(forecast.port(), ""))
        .addNumber(forecast.levels().width())
        .addInteger(forecast.level())
        .addInteger(actualLevel)
        .addNumber(actualMbps)
        .endRow();
  }

  private CsvWriter createTable(RunFile table) {
    return CsvWriter.create(table.resolveIn(directory), table.getColumns());
  }

  private CsvWriter startRow(RunFile table, long timeNs) {
    rowCounts[table.ordinal()]++;
    if (timeNs != lastTimeNs) {
      lastTimeNs = timeNs;
      lastSeconds = new Time(timeNs).seconds();
    }
    return Objects.requireNonNull(tables.get(table)).addNumber(lastSeconds);
  }

  private static CsvWriter writeMeasures(CsvWriter out, @Nullable Measures measures) {
    if (measures == null) {
      return out.addText("").addText("").addText("").addText("");
    }
    return out.addNumber(measures.bandwidthMbps())
        .addNumber(measures.delayMs())
        .addNumber(measures.jitterMs())
        .addNumber(measures.loss());
  }

  @Override
  public void close() {
    tables.values().forEach(CsvWriter::close);
    Map<String, Long> counts = new LinkedHashMap<>();
    tables.keySet().forEach(table -> counts.put(table.getFileName(), rowCounts[table.ordinal()]));
    Json.write(RunFile.ROWS.resolveIn(directory), counts);
  }
}
