package org.payrequire.report;

import static org.payrequire.report.ValueFormatter.formatCount;
import static org.payrequire.report.ValueFormatter.formatCredits;
import static org.payrequire.report.ValueFormatter.formatIfPresent;
import static org.payrequire.report.ValueFormatter.formatInteger;
import static org.payrequire.report.ValueFormatter.formatPart;
import static org.payrequire.report.ValueFormatter.formatPercent;
import static org.payrequire.report.ValueFormatter.formatTime;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.io.Numbers;
import org.payrequire.io.TextFile;
import org.payrequire.page.KeyFigure;
import org.payrequire.page.Page;
import org.payrequire.records.Overview;
import org.payrequire.records.RunDirectory;
import org.payrequire.records.RunFile;
import org.payrequire.records.Summary;
import org.payrequire.units.Grade;

/** Builds a run's HTML report from its records, for {@code report.html} and for {@code watch}. */
public record RunReport(
    Summary summary, Overview overview, @Nullable RunDirectory records, Mode mode) {
  static final String RESOURCE_DIRECTORY = "/org/payrequire/report/";

  private static final String D3_RESOURCE = "/META-INF/resources/webjars/d3/7.9.0/dist/d3.min.js";
  private static final List<String> PLACEHOLDERS =
      List.of("clock", "live", "network", "grades", "messages", "plots");
  private static final List<String> STYLES = List.of("report", "map", "timeline", "sequence");

  /** In load order: a script uses only those before it while it loads. */
  private static final List<String> SCRIPTS =
      List.of(
          "format",
          "run-data",
          "view-state",
          "widgets",
          "playback-controls",
          "router-layout",
          "network-map",
          "inspector",
          "grade-timeline",
          "message-store",
          "sequence-diagram",
          "message-browser",
          "plots",
          "live-controls");

  /** The number of rows of each table. It is halved until the page is small enough. */
  private static final int INITIAL_ROW_BUDGET = 24_000;

  private static final int MAX_PAGE_BYTES = 18_000_000;
  private static final int ROWS_PER_CUSTOMER = 24;
  private static final int CHARS_PER_ROW = 250;
  private static final int MAX_SALE_COUNT = 1500;
  private static final int MAX_EVENT_COUNT = 1000;

  /**
   * How the page is delivered: as a file with embedded messages, by a server that pages through
   * them, or by a server that also accepts edits.
   */
  public enum Mode {
    FILE,
    SERVER,
    LIVE
  }

  /** The price of a contract, in credits per Mbit/s per hour. */
  record SalePrice(double time, int grade, BigDecimal price) implements PageTable.Row {}

  /** Writes the report into {@code directory}, which holds the run's other files. */
  public static void writeHtml(Summary summary, Overview overview, Path directory) {
    RunDirectory records =
        RunDirectory.hasRecords(directory) ? new RunDirectory(directory, summary, overview) : null;
    String html = new RunReport(summary, overview, records, Mode.FILE).renderHtml();
    TextFile.write(directory.resolve(Page.FILE_NAME), html);
  }

  public static String renderHtml(RunDirectory run, Mode mode) {
    return new RunReport(run.getSummary(), run.getOverview(), run, mode).renderHtml();
  }

  private String renderHtml() {
    for (int rowBudget = INITIAL_ROW_BUDGET; ; rowBudget /= 2) {
      String html = buildPage(rowBudget).renderHtml();
      if (rowBudget <= ROWS_PER_CUSTOMER
          || html.getBytes(StandardCharsets.UTF_8).length < MAX_PAGE_BYTES) {
        return html;
      }
    }
  }

  private Page buildPage(int rowBudget) {
    Page page = new Page(overview.name());
    List<String> omissions = putData(page, rowBudget);
    page.addParagraph(describeConfiguration());
    if (mode != Mode.LIVE) {
      page.addFigures(createFigures());
      addGradeShares(page);
    }
    addOptimalityGap(page);
    addOmissionNotes(page, omissions);
    PLACEHOLDERS.forEach(page::addPlaceholder);
    if (mode == Mode.LIVE) {
      page.addHeading("The whole run, without further edits");
      page.addFigures(createFigures());
      addGradeShares(page);
    }
    STYLES.forEach(style -> page.addStyleSheet(RESOURCE_DIRECTORY + style + ".css"));
    page.addScript(D3_RESOURCE);
    SCRIPTS.forEach(script -> page.addScript(RESOURCE_DIRECTORY + script + ".js"));
    return page;
  }

  private String describeConfiguration() {
    return String.join(
        " · ",
        overview.policy() + " control",
        overview.mechanism() + " prices",
        formatCount(summary.routers(), "router"),
        formatCount(summary.links(), "link"),
        formatTime(overview.durationS()) + " in steps of " + formatTime(overview.stepS()));
  }

  private KeyFigure[] createFigures() {
    Stream<KeyFigure> levelFigure =
        Stream.ofNullable(summary.tlpq())
            .map(
                tlpq -> new KeyFigure("TLPQ", formatPercent(tlpq / 100), "of the level forecasts"));
    return Stream.concat(Stream.of(createCommonFigures()), levelFigure).toArray(KeyFigure[]::new);
  }

  private KeyFigure[] createCommonFigures() {
    String suspensions = formatCount(summary.suspensions(), "suspension");
    String disruptions = suspensions + ", " + formatCount(summary.loops(), "loop");
    String customers = formatCount(summary.customers(), "customer");
    String refunds = formatRoundedCredits(summary.refunds());
    Long controlBytes = summary.controlBytes();
    return new KeyFigure[] {
      new KeyFigure("Served", formatPercent(summary.servedShare()), "of the requested time"),
      new KeyFigure("Served volume", formatPercent(summary.servedVolumeShare()), "of the demand"),
      new KeyFigure("Carried", formatPercent(summary.carriedShare()), "at any grade"),
      new KeyFigure("SLA met", formatPercent(summary.keptShare()), "of the contracted time"),
      new KeyFigure(
          "Least served",
          formatPercent(summary.minServedShare()),
          "Jain's index " + formatIfPresent(summary.fairness(), index -> Numbers.format(index, 4))),
      new KeyFigure(
          "Peak load",
          formatIfPresent(summary.maxUtilisation(), load -> Numbers.format(100 * load, 4) + " %"),
          "of a link's capacity"),
      new KeyFigure(
          "Mean repair",
          formatIfPresent(summary.meanRepairS(), ValueFormatter::formatTime),
          "of an SLA violation"),
      new KeyFigure("Contracts", formatInteger(summary.contracts()), "of " + customers),
      new KeyFigure("Reroutes", formatInteger(summary.reroutes()), disruptions),
      new KeyFigure(
          "Messages",
          formatInteger(summary.messages()),
          controlBytes == null ? "between agents" : formatInteger(controlBytes) + " bytes"),
      new KeyFigure(
          "Revenue", formatRoundedCredits(summary.revenue()), "after refunds of " + refunds)
    };
  }

  /** Adds the served share of each requested grade. */
  private void addGradeShares(Page page) {
    StringJoiner shares =
        new StringJoiner(", ", "Served time, and volume, by requested grade: ", ".");
    Map<String, BigDecimal> numbers = summary.numbers();
    IntStream.rangeClosed(1, Grade.FIVE.value())
        .forEach(
            grade ->
                Optional.ofNullable(numbers.get("served_share_grade_" + grade))
                    .ifPresent(
                        share ->
                            shares.add(
                                formatPercent(share.doubleValue())
                                    + " and "
                                    + formatVolumeShare(grade)
                                    + " at grade "
                                    + grade)));
    if (!shares.setEmptyValue("").toString().isEmpty()) {
      page.addParagraph(shares.toString());
    }
  }

  private String formatVolumeShare(int grade) {
    double demandedMbit = 0;
    double servedMbit = 0;
    for (Overview.Account account : overview.customers()) {
      if (account.grade() == grade
          && account.demandedMbit() != null
          && account.servedVolumeShare() != null) {
        demandedMbit += account.demandedMbit();
        servedMbit += account.demandedMbit() * account.servedVolumeShare();
      }
    }
    return formatPercent(demandedMbit == 0 ? 1 : servedMbit / demandedMbit);
  }

  /** Compares the run's served share with the offline routing bounds, if they were computed. */
  private void addOptimalityGap(Page page) {
    Overview.RoutingBound bound = overview.bound();
    if (bound == null) {
      return;
    }
    page.addParagraph(
        "Around %s this run serves %s of the customers. A centralised heuristic serves %s, and the upper bound for any routing is %s."
            .formatted(
                formatTime(bound.timeS()),
                formatShareAt(overview.servedShares(), bound.timeS()),
                formatPercent(bound.centralShare()),
                formatPercent(bound.upperShare())));
    if (overview.servedVolumeShares() != null
        && bound.upperVolumeShare() != null
        && bound.centralVolumeShare() != null) {
      page.addParagraph(
          "Of the volume demanded at that time, this run serves %s, the heuristic %s, and the upper bound is %s."
              .formatted(
                  formatShareAt(overview.servedVolumeShares(), bound.timeS()),
                  formatPercent(bound.centralVolumeShare()),
                  formatPercent(bound.upperVolumeShare())));
    }
  }

  private String formatShareAt(List<@Nullable Double> shares, double timeS) {
    int binIndex =
        Math.min(shares.size() - 1, (int) (shares.size() * timeS / overview.durationS()));
    return formatPercent(Objects.requireNonNullElse(shares.get(binIndex), 1.0));
  }

  private static String formatRoundedCredits(BigDecimal credits) {
    return credits.abs().compareTo(BigDecimal.valueOf(1000)) < 0
        ? formatCredits(credits.round(new MathContext(3)))
        : formatInteger(credits.setScale(0, RoundingMode.HALF_UP).longValue());
  }

  /** Tells the reader which data the page omits. */
  private void addOmissionNotes(Page page, List<String> omissions) {

    if (records == null) {
      page.addNote(
          "This run recorded only its summary, so the page omits paths, grades over time, rules, bills, forecasts and messages. Run it with --set record=changes to see them.");
    }
    if (!omissions.isEmpty()) {
      String hint =
          records != null
              ? " The commands watch and trace read every message, and why explains any customer."
              : "";
      String parts = String.join("; ", omissions);
      page.addNote("To limit its size, this page contains only " + parts + "." + hint);
    }
  }

  /** Adds the data that the scripts read, and returns a note for each part that is incomplete. */
  private List<String> putData(Page page, int rowBudget) {
    List<String> omissions = new ArrayList<>();
    List<Overview.Account> accounts = selectCustomers(computeMaxCustomerCount(rowBudget));
    if (accounts.size() < summary.customers()) {
      omissions.add(
          formatPart(accounts.size(), summary.customers(), "customer")
              + " (half the least served, half an even sample)");
    }
    List<Overview.EventEntry> events = overview.events().stream().limit(MAX_EVENT_COUNT).toList();
    if (events.size() < overview.events().size()) {
      omissions.add("the first " + formatCount(MAX_EVENT_COUNT, "event"));
    }
    page.putData("mode", mode)
        .putData("customer_count", summary.customers())
        .putData("message_count", summary.messages())
        .putData("overview", overview.withCustomersAndEvents(accounts, events))
        .putData("sales", sampleSalePrices(omissions));
    if (records != null) {
      HistoryTableReader reader = new HistoryTableReader(records, accounts, rowBudget, omissions);
      PageTable<HistoryTableReader.RuleChange> rules = reader.readRuleChanges();
      page.putData("customer_states", reader.readCustomerStates())
          .putData("port_states", reader.readPortStates())
          .putData("path_sets", reader.readPathSets())
          .putData("policies", reader.readPolicyChanges())
          .putData("rules", rules)
          .putData("ledger", reader.readLedger())
          .putData("forecasts", reader.readForecasts());
      if (mode == Mode.FILE) {
        long maxChars = (long) rowBudget * CHARS_PER_ROW;
        page.putData(
            "messages", MessageSampler.sampleMessages(records, rules.rows(), maxChars, omissions));
      }
    }
    return omissions;
  }

  /**
   * Returns the customers in descending order of unserved time. If there are too many, half are the
   * least served and half are an even sample of the rest.
   */
  private List<Overview.Account> selectCustomers(int maxCount) {
    ToDoubleFunction<Overview.Account> unservedS =
        account -> (1 - account.servedShare()) * (account.endS() - account.startS());
    var ranked =
        overview.customers().stream()
            .sorted(Comparator.comparingDouble(unservedS).reversed())
            .toList();
    int half = Math.min(ranked.size(), maxCount) / 2;
    List<Overview.Account> accounts = new ArrayList<>(ranked.subList(0, half));
    accounts.addAll(sampleEvenly(ranked.subList(half, ranked.size()), maxCount - half));
    return accounts;
  }

  private static <T> List<T> sampleEvenly(List<T> items, int maxCount) {
    long count = Math.min(maxCount, items.size());
    return LongStream.range(0, count)
        .mapToObj(i -> items.get((int) (i * items.size() / count)))
        .toList();
  }

  /** Returns the number of customers whose rule changes are likely to fit in {@code rowBudget}. */
  private int computeMaxCustomerCount(int rowBudget) {
    int maxCount = rowBudget / ROWS_PER_CUSTOMER;
    if (records == null) {
      return maxCount / 5;
    }
    long ruleCount = Math.max(1, records.getRowCount(RunFile.ROUTES));
    return (int) Math.min(maxCount, Math.max(20, 2L * rowBudget * summary.customers() / ruleCount));
  }

  private PageTable<SalePrice> sampleSalePrices(List<String> omissions) {
    List<SalePrice> prices =
        overview.customers().stream()
            .map(Overview.Account::sale)
            .filter(Objects::nonNull)
            .map(sale -> new SalePrice(sale.timeS(), sale.grade(), sale.unitPrice()))
            .toList();
    if (prices.size() > MAX_SALE_COUNT) {
      omissions.add("an even sample of " + formatCount(MAX_SALE_COUNT, "price"));
    }
    return PageTable.of(SalePrice.class, sampleEvenly(prices, MAX_SALE_COUNT));
  }
}
