package org.payrequire.scenario.reader;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.payrequire.delay.CounterColumn;
import org.payrequire.delay.CounterSeries;
import org.payrequire.delay.CounterTable;
import org.payrequire.delay.DelayModel;
import org.payrequire.delay.DelayModelFile;
import org.payrequire.delay.DelaySeries;
import org.payrequire.delay.FeatureEncoder;
import org.payrequire.delay.TableClock;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.scenario.ControlConfig;
import org.payrequire.scenario.LinkSeries;
import org.payrequire.scenario.reader.traffic.SeriesRegistry;
import org.payrequire.scenario.schema.ParseContext;
import org.payrequire.scenario.schema.ScenarioSection;
import org.payrequire.topology.DelayColumn;
import org.payrequire.topology.Topology;
import org.payrequire.units.QuantityName;
import org.payrequire.units.Time;

/** Reads the delay series and counters that links name, and checks the delay model against them. */
final class LinkSeriesReader {
  /** A row that holds for more than this many median intervals causes a warning. */
  private static final int MAX_INTERVAL_RATIO = 10;

  /** An initial delay above this multiple of the median causes a warning. */
  private static final int MAX_INITIAL_DELAY_RATIO = 3;

  private final SeriesRegistry registry;
  private final Map<Path, TimedTable> tablesByFile = new LinkedHashMap<>();
  private final Map<DelayColumn, DelaySeries> seriesByColumn = new LinkedHashMap<>();
  private final Map<Integer, DelaySeries> delays = new TreeMap<>();
  private final Map<Integer, CounterSeries> counters = new TreeMap<>();

  /** For each counter table, the columns that links play as their delay. No monitor reads them. */
  private final Map<TimedTable, Set<String>> delayColumnNames = new LinkedHashMap<>();

  private final Set<TimedTable> counterTables = new LinkedHashSet<>();

  private record TimedTable(CounterTable table, TableClock clock) {}

  /** Reads the tables of {@code topology}, and adds the times that they cover to the registry. */
  LinkSeriesReader(Topology topology, SeriesRegistry registry) {
    this.registry = registry;
    for (int port = 0; port < topology.getPortCount(); port++) {
      DelayColumn column = topology.getDirection(port).tables().delay();
      if (column != null) {
        delays.put(port, seriesByColumn.computeIfAbsent(column, this::readDelays));
      }
    }
    Map<Path, CounterSeries> countersByFile = new HashMap<>();
    for (int port = 0; port < topology.getPortCount(); port++) {
      Path file = topology.getDirection(port).tables().counters();
      if (file != null) {
        counters.put(port, countersByFile.computeIfAbsent(file, this::readCounters));
      }
    }
  }

  private TimedTable readTable(Path file) {
    return tablesByFile.computeIfAbsent(
        ScenarioSection.toRealPath(file),
        key -> {
          CounterTable table = CounterTable.read(file);
          return new TimedTable(table, TableClock.of(table));
        });
  }

  private DelaySeries readDelays(DelayColumn column) {
    TimedTable source = readTable(column.file());
    DelaySeries series = new DelaySeries(source.table, source.clock, column);
    registry.addCoverage(column.file(), series.getStart(), source.clock.getEnd());
    delayColumnNames
        .computeIfAbsent(source, key -> new HashSet<>())
        .add(source.table.getColumn(column.column()).name());
    return series;
  }

  private CounterSeries readCounters(Path file) {
    TimedTable source = readTable(file);
    counterTables.add(source);
    registry.addCoverage(file, source.clock.getTime(0), source.clock.getEnd());
    return new CounterSeries(
        source.table.columns().stream().filter(column -> !isDelay(source, column)).toList(),
        source.clock);
  }

  private boolean isDelay(TimedTable source, CounterColumn column) {
    return delayColumnNames.getOrDefault(source, Set.of()).contains(column.name());
  }

  /** Returns the series with the delay model of {@code root}, and adds their warnings. */
  LinkSeries read(ScenarioSection root, ParseContext context, ControlConfig control) {
    tablesByFile.values().forEach(source -> warnAboutRows(source, context));
    seriesByColumn.forEach((column, series) -> warnAboutDelays(column, series, context));
    DelayModel model = null;
    if (control.delayModel() != null) {
      YamlNode key = root.getNode().get("control").get("delay_model");
      model = DelayModelFile.read(control.delayModel());
      checkInputs(model, key, context.warnings());
      checkTarget(model, key, context, control.monitorInterval());
    }
    return new LinkSeries(
        Collections.unmodifiableMap(delays), Collections.unmodifiableMap(counters), model);
  }

  private static void warnAboutRows(TimedTable source, ParseContext context) {
    context.warnings().addAll(source.table.warnings());
    Path name = source.table.file().getFileName();
    int untimedCount = source.table.countRows() - source.clock.listRows().length;
    if (untimedCount > 0) {
      String warning = "%s: %s rows have no time or repeat another row, and are left out";
      context.warnings().add(warning.formatted(name, untimedCount));
    }
    Time interval = Time.ofMillis((double) source.clock.getMedianIntervalMs());
    if (interval.nanos() > 0 && context.step().nanos() >= 2 * interval.nanos()) {
      String warning = "%s has a row every %s, but a step of %s samples it; 'step: %2$s' plays all";
      context.warnings().add(warning.formatted(name, interval, context.step()));
    }
    Instant end = context.start().plusNanos(context.duration().nanos());
    long maxIntervalMs = source.clock.findMaxIntervalMs(context.start(), end);
    if (maxIntervalMs > MAX_INTERVAL_RATIO * interval.millis()) {
      String warning = "%s has gaps of up to %s between rows, in which the earlier row holds";
      context.warnings().add(warning.formatted(name, Time.ofMillis((double) maxIntervalMs)));
    }
  }

  private static void warnAboutDelays(
      DelayColumn column, DelaySeries series, ParseContext context) {
    Path name = column.file().getFileName();
    if (series.getMissingCount() > 0) {
      String warning = "%s: %s empty cells of '%s' keep the last known value";
      context.warnings().add(warning.formatted(name, series.getMissingCount(), column.column()));
    }
    Time initialDelay = series.getDelay(context.start());
    if (initialDelay.millis() > MAX_INITIAL_DELAY_RATIO * series.computeMedianMs()) {
      String warning =
          "%s: the run begins at a delay of %s, far above the median. Default routes and control messages keep that value; choose another 'start'";
      context.warnings().add(warning.formatted(name, initialDelay));
    }
  }

  private void checkInputs(DelayModel model, YamlNode key, List<String> warnings) {
    if (counterTables.isEmpty()) {
      throw key.createError(
          "no link has 'counters' to apply the model to; add them, or write none");
    }
    for (TimedTable source : counterTables) {
      for (FeatureEncoder input : model.inputs()) {
        Optional<CounterColumn> column = source.table.findColumn(input.name());
        if (column.isEmpty() || isDelay(source, column.get())) {
          throw key.createError(
              "the model reads '%s', which is %s %s; train it on other columns with --predictors"
                  .formatted(
                      input.name(),
                      column.isEmpty() ? "not a column of" : "a link's delay and not a counter in",
                      source.table.file()));
        }
      }
      for (String warning : model.checkInputs(source.table)) {
        warnings.add(source.table.file().getFileName() + ": " + warning);
      }
    }
  }

  private static void checkTarget(
      DelayModel model, YamlNode key, ParseContext context, Time monitorInterval) {
    String target = model.target().name();
    if (model.findTargetUnit().isEmpty()) {
      if (QuantityName.parse(target).kind() != null) {
        throw key.createError("the model predicts '" + target + "', which is not a delay");
      }
      String warning = "the delay model's target '%s' names no unit, and is taken to be in ms";
      context.warnings().add(warning.formatted(target));
    }
    Time minHorizon = new Time(monitorInterval.nanos() + context.step().nanos());
    Time horizon = Time.ofSeconds(model.horizonS());
    if (horizon.compareTo(minHorizon) < 0) {
      String warning =
          "the delay model predicts %s ahead, so a rise may come before its forecast; train it with --horizon '%s', the monitor interval plus a step";
      context.warnings().add(warning.formatted(horizon, minHorizon));
    }
  }
}
