package org.payrequire.scenario.reader.traffic;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.payrequire.scenario.schema.ScenarioSection;
import org.payrequire.traffic.RateProfile;
import org.payrequire.traffic.series.TimeSeries;
import org.payrequire.units.Time;

/** The series of one scenario, each read once. All of them must cover the whole run. */
public final class SeriesRegistry {
  private final SeriesCache cache;
  private final Map<Path, Entry> entries = new LinkedHashMap<>();
  private final List<Coverage> coverages = new ArrayList<>();
  private final Map<Path, List<RateProfile>> loads = new HashMap<>();

  private record Entry(Path file, TimeSeries series) {}

  private record Coverage(Path file, Instant start, Instant end) {}

  public SeriesRegistry(SeriesCache cache) {
    this.cache = cache;
  }

  public TimeSeries read(Path file) {
    return entries.computeIfAbsent(ScenarioSection.toRealPath(file), key -> loadEntry(file)).series;
  }

  public List<RateProfile> getLoads(Path file, Instant start) {
    return loads.computeIfAbsent(
        ScenarioSection.toRealPath(file), key -> read(file).createProfiles(start));
  }

  /** Adds the time that a series covers. {@code end} is {@link Instant#MAX} if it never ends. */
  public void addCoverage(Path file, Instant start, Instant end) {
    coverages.add(new Coverage(file, start, end));
  }

  /** The last row of a series lasts one sampling interval; a single row lasts forever. */
  private Entry loadEntry(Path file) {
    TimeSeries series = cache.read(file);
    Instant last = series.getTime(series.getRowCount() - 1);
    Instant end =
        series.getRowCount() == 1 ? Instant.MAX : last.plusMillis(series.getMedianIntervalMs());
    addCoverage(file, series.getTime(0), end);
    return new Entry(file, series);
  }

  /** Returns the first instant that all series cover. */
  public Optional<Instant> findCommonStart() {
    return coverages.stream().map(Coverage::start).max(Comparator.naturalOrder());
  }

  /** Returns the time from {@code start} until the first series ends, at most one day. */
  public Optional<Time> findDefaultDuration(Instant start) {
    Instant maxEnd = start.plus(Duration.ofDays(1));
    return coverages.stream()
        .map(Coverage::end)
        .filter(end -> end.isAfter(start) && !end.equals(Instant.MAX))
        .min(Comparator.naturalOrder())
        .map(end -> end.isAfter(maxEnd) ? maxEnd : end)
        .map(end -> new Time(Duration.between(start, end).toNanos()));
  }

  /** Throws, at the key start or duration of {@code root}, if a series does not cover the run. */
  public void checkCoverage(Instant start, Time duration, ScenarioSection root) {
    Instant end = start.plusNanos(duration.nanos());
    for (Coverage entry : coverages) {
      String until = entry.end.equals(Instant.MAX) ? " onwards" : " to " + entry.end;
      String coverage = entry.file + " covers " + entry.start + until;
      if (start.isBefore(entry.start) || !start.isBefore(entry.end)) {
        String problem = "the run begins at %s, but %s; write a start within that";
        throw root.getNode().get("start", "").createError(problem.formatted(start, coverage));
      }
      if (end.isAfter(entry.end)) {
        Time maxDuration = new Time(Duration.between(start, entry.end).toNanos());
        String problem =
            "the run ends at %s, but %s; write at most %s, or an earlier start"
                .formatted(end, coverage, maxDuration);
        throw root.getNode().get("duration", "").createError(problem);
      }
    }
  }

  /** Returns each file's own warnings, and a warning with its count of empty cells. */
  public List<String> listWarnings() {
    List<String> warnings = new ArrayList<>();
    for (Entry entry : entries.values()) {
      warnings.addAll(entry.series.getWarnings());
      long missingCount = entry.series.countMissingValues();
      if (missingCount > 0) {
        String cells =
            missingCount == 1 ? "1 empty cell keeps" : missingCount + " empty cells keep";
        warnings.add(entry.file.getFileName() + ": " + cells + " the last known value");
      }
    }
    return warnings;
  }
}
