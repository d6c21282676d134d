package org.payrequire.topology;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.io.Numbers;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.units.Bitrate;
import org.payrequire.units.Time;
import org.payrequire.units.Unit;

/**
 * The link settings that a file or an event specifies; null where unspecified.
 *
 * @param tables the delay series and counters; with a series, {@code delay} is 0
 * @param reverse the settings that differ in the direction from the second router to the first
 */
public record LinkSettings(
    @Nullable Bitrate capacity,
    @Nullable Time delay,
    @Nullable BufferSize buffer,
    @Nullable Double loss,
    @Nullable LteCell cell,
    @Nullable Double weight,
    @Nullable Scheduler scheduler,
    LinkTables tables,
    @Nullable LinkSettings reverse) {

  /** The keys that {@code link_defaults} can give. */
  public static final List<String> KEYS =
      List.of("capacity", "delay", "buffer", "loss", "weight", "scheduler");

  /** The keys of one direction. */
  public static final List<String> DIRECTION_KEYS =
      Stream.concat(KEYS.stream(), Stream.of("cell", "counters")).toList();

  private static final double MIN_CAPACITY_MBPS = 1e-6;
  private static final double MAX_CELL_USERS = 1e6;

  /** Reads the keys of a link from a map, and leaves its other keys to the caller. */
  public static LinkSettings of(YamlNode map) {
    return new LinkSettings(
        map.find("capacity").map(LinkSettings::readCapacity).orElse(null),
        map.find("delay")
            .map(delay -> delay.isMap() ? Time.ZERO : delay.parseWith(Time::parse))
            .orElse(null),
        map.find("buffer").map(buffer -> buffer.parseWith(BufferSize::parse)).orElse(null),
        map.find("loss").map(LinkSettings::readLoss).orElse(null),
        map.find("cell").map(LinkSettings::readCell).orElse(null),
        map.find("weight").map(LinkSettings::readWeight).orElse(null),
        map.find("scheduler").map(LinkSettings::readScheduler).orElse(null),
        LinkTables.of(map),
        map.find("reverse").map(reverse -> of(reverse.allowKeys(DIRECTION_KEYS))).orElse(null));
  }

  /** Returns every setting of {@code link}, with only the differing ones in {@code reverse}. */
  public static LinkSettings of(Link link) {
    Link backward = link.reverse();
    boolean hasSameSeries =
        Objects.equals(link.getBackward().tables().delay(), link.tables().delay());
    LinkSettings reverse =
        backward == null
            ? null
            : new LinkSettings(
                dropIfEqual(backward.capacity(), link.capacity()),
                hasSameSeries ? dropIfEqual(backward.delay(), link.delay()) : backward.delay(),
                dropIfEqual(backward.buffer(), link.buffer()),
                dropIfEqual(backward.loss(), link.loss()),
                dropIfEqual(backward.cell(), link.cell()),
                dropIfEqual(backward.weight(), link.weight()),
                dropIfEqual(backward.getScheduler(), link.getScheduler()),
                new LinkTables(
                    hasSameSeries ? null : backward.tables().delay(),
                    dropIfEqual(backward.tables().counters(), link.tables().counters())),
                null);
    return new LinkSettings(
        link.capacity(),
        link.delay(),
        link.buffer(),
        link.loss(),
        link.cell(),
        link.weight(),
        link.scheduler(),
        link.tables(),
        reverse);
  }

  private static <T> @Nullable T dropIfEqual(@Nullable T value, @Nullable T other) {
    return Objects.equals(value, other) ? null : value;
  }

  /** Returns the YAML entries of the specified settings; {@code pathFormatter} writes paths. */
  public Map<String, YamlNode> toYamlEntries(Function<Path, String> pathFormatter) {
    Map<String, YamlNode> map = new LinkedHashMap<>();
    Optional.ofNullable(capacity).ifPresent(value -> map.put("capacity", YamlNode.of(value)));
    Optional.ofNullable(delay).ifPresent(value -> map.put("delay", YamlNode.of(value)));
    Optional.ofNullable(tables.delay())
        .ifPresent(series -> map.put("delay", series.toYaml(pathFormatter)));
    Optional.ofNullable(tables.counters())
        .ifPresent(file -> map.put("counters", YamlNode.of(pathFormatter.apply(file))));
    Optional.ofNullable(buffer).ifPresent(value -> map.put("buffer", YamlNode.of(value)));
    if (loss != null) {
      map.put("loss", YamlNode.of(Unit.RATIO.format(BigDecimal.valueOf(loss))));
    }
    if (weight != null) {
      map.put("weight", YamlNode.of(Numbers.formatExact(weight)));
    }
    if (scheduler != null) {
      map.put("scheduler", YamlNode.of(scheduler.toString()));
    }
    if (cell != null) {
      YamlNode users = YamlNode.of(cell.formatUsers(pathFormatter));
      map.put("cell", YamlNode.ofMap(Map.of("users", users)));
    }
    if (reverse != null) {
      map.put("reverse", YamlNode.ofMap(reverse.toYamlEntries(pathFormatter)));
    }
    return map;
  }

  private static Bitrate readCapacity(YamlNode node) {
    Bitrate capacity = node.parseWith(Bitrate::parse);
    if (capacity.mbps() < MIN_CAPACITY_MBPS) {
      throw node.createValueError("is below 1 bit/s; write a rate such as '100 Mbit/s'");
    }
    return capacity;
  }

  private static double readLoss(YamlNode node) {
    BigDecimal loss = node.parseWith(Unit.RATIO::parse);
    if (loss.compareTo(BigDecimal.ONE) > 0) {
      throw node.createValueError("exceeds 100 %; write a ratio such as '2 %'");
    }
    return loss.doubleValue();
  }

  private static double readWeight(YamlNode node) {
    if (node.getNumber() <= 0) {
      throw node.createValueError("is not positive; write an IGP metric such as 10");
    }
    return node.getNumber();
  }

  private static Scheduler readScheduler(YamlNode node) {
    List<Scheduler> schedulers = List.of(Scheduler.values());
    List<String> names = schedulers.stream().map(Scheduler::toString).toList();
    return schedulers.get(names.indexOf(node.getChoice(names)));
  }

  private static LteCell readCell(YamlNode node) {
    return parseCellUsers(node.allowKeys("users").get("users"));
  }

  /** Parses a cell's users: a number, or the path of a CSV time series. */
  public static LteCell parseCellUsers(YamlNode users) {
    if (!users.getText().matches("[+-]?[\\d.]+([eE][+-]?\\d+)?")) {
      return new LteCell(0, users.getExistingFile());
    }
    if (users.getNumber() < 0 || users.getNumber() > MAX_CELL_USERS) {
      throw users.createValueError("is out of range; write 0 to 1000000, or a CSV file");
    }
    return new LteCell(users.getNumber(), null);
  }

  public LinkSettings withCell(LteCell newCell) {
    return new LinkSettings(
        capacity, delay, buffer, loss, newCell, weight, scheduler, tables, reverse);
  }

  public LinkSettings withReverse(@Nullable LinkSettings newReverse) {
    return new LinkSettings(
        capacity, delay, buffer, loss, cell, weight, scheduler, tables, newReverse);
  }

  /** Returns the settings of the direction from the second router to the first. */
  public LinkSettings getBackward() {
    return reverse == null ? this : reverse.fillFrom(this);
  }

  /** Returns one direction: these settings, with unspecified ones taken from {@code other}. */
  public LinkSettings fillFrom(LinkSettings other) {
    return new LinkSettings(
        capacity == null ? other.capacity : capacity,
        delay == null ? other.delay : delay,
        buffer == null ? other.buffer : buffer,
        loss == null ? other.loss : loss,
        cell == null ? other.cell : cell,
        weight == null ? other.weight : weight,
        scheduler == null ? other.scheduler : scheduler,
        fillTables(other.tables),
        null);
  }

  /** A specified delay, even a constant one, replaces the series of {@code other}. */
  private LinkTables fillTables(LinkTables other) {
    return new LinkTables(
        delay == null ? other.delay() : tables.delay(),
        tables.counters() == null ? other.counters() : tables.counters());
  }

  /** Returns {@code link} with these settings applied to both directions. */
  public Link applyTo(Link link) {
    Link forward = applyToDirection(link);
    return reverse == null && link.reverse() == null
        ? forward
        : forward.withBackward(getBackward().applyToDirection(link.getBackward()));
  }

  public Link applyToDirection(Link link) {
    return new Link(
        link.from(),
        link.to(),
        requireNonNullElse(capacity, link.capacity()),
        requireNonNullElse(delay, link.delay()),
        requireNonNullElse(buffer, link.buffer()),
        requireNonNullElse(loss, link.loss()),
        cell == null ? link.cell() : cell,
        weight == null ? link.weight() : weight,
        scheduler == null ? link.scheduler() : scheduler,
        fillTables(link.tables()),
        null);
  }
}
