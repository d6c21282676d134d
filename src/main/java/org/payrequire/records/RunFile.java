package org.payrequire.records;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The files of a run directory, and the columns of its tables. */
public enum RunFile {
  SUMMARY("summary.json", ""),
  OVERVIEW("overview.json", ""),
  /** The row count of each table, by which a reader detects truncation. */
  ROWS("rows.json", ""),
  MESSAGES("messages.jsonl", ""),
  CUSTOMERS(
      "customers.csv",
      "time_s customer contract grade_asked grade_delivered grade_believed offered_mbps"
          + " delivered_mbps bandwidth_mbps delay_ms jitter_ms loss outcome path demand_mbps"),
  PATHS("paths.csv", "time_s customer path share"),
  LINKS(
      "links.csv",
      "time_s from to offered_mbps utilisation bandwidth_mbps delay_ms jitter_ms loss"
          + " grade_believed capacity_mbps"),
  ROUTES(
      "routes.csv",
      "time_s router customer source destination action next_hop port agent cause label"),
  INGRESS("ingress.csv", "time_s router customer shares limit_mbps agent cause"),
  LEDGER("ledger.csv", "time_s customer kind amount trader"),
  FORECASTS("forecasts.csv", "time_s from to port level delay_ms forecast_mbps actual_mbps"),
  /**
   * Not among {@link #TABLES}, since a run of format 2 may lack it. {@link #ROWS} then omits it.
   */
  LEVELS("levels.csv", "time_s customer port width_mbps level_forecast level_actual actual_mbps");

  public static final List<RunFile> TABLES =
      List.of(CUSTOMERS, PATHS, LINKS, ROUTES, INGRESS, LEDGER, FORECASTS);

  private static final Set<String> FORMAT_2_COLUMNS =
      Set.of("demand_mbps", "capacity_mbps", "label", "trader");

  private final String fileName;
  private final String columns;

  RunFile(String fileName, String columns) {
    this.fileName = fileName;
    this.columns = columns;
  }

  public String getFileName() {
    return fileName;
  }

  public Path resolveIn(Path directory) {
    return directory.resolve(fileName);
  }

  /** Returns whether a run directory of {@code format} has this file. */
  public boolean existsIn(int format) {
    return format > 1 || (this != PATHS && this != INGRESS);
  }

  /** Returns whether every format writes this file's rows on the same occasions. */
  public boolean hasSameRowsInAllFormats() {
    return this == MESSAGES || this == ROUTES || this == LEDGER || this == FORECASTS;
  }

  /** Returns a {@code line} of this file in {@code format}, without what format 1 lacks. */
  public String toFormat1(String line, int format) {
    if (format == 1 || this == FORECASTS) {
      return line;
    }
    return line.replaceFirst(
        this == MESSAGES ? ",\"in_reply_to\":\\w+" : ",(\"([^\"]|\"\")*\"|[^,\"]*)$", "");
  }

  /** Returns the columns that this table has in a run directory of {@code format}. */
  public List<String> getColumns(int format) {
    return getColumns().stream()
        .filter(name -> format > 1 || !FORMAT_2_COLUMNS.contains(name))
        .toList();
  }

  /** Returns the column names of a CSV table in the current format. */
  public List<String> getColumns() {
    return List.of(columns.split(" "));
  }
}
