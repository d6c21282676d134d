package org.payrequire.topology;

import org.jspecify.annotations.Nullable;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.units.Bitrate;
import org.payrequire.units.Time;

/** The values of the link settings that a topology leaves unspecified. */
public record LinkDefaults(
    Bitrate capacity,
    Time delay,
    BufferSize buffer,
    double loss,
    @Nullable Double weight,
    @Nullable Scheduler scheduler) {
  public static final LinkDefaults STANDARD =
      new LinkDefaults(
          new Bitrate(1000),
          Time.ofMillis(1),
          new BufferSize.DrainTime(Time.ofMillis(20)),
          0,
          null,
          null);

  /** Reads a scenario's {@code link_defaults}; omitted keys take the {@link #STANDARD} values. */
  public static LinkDefaults fromYaml(YamlNode map) {
    map.find("delay").ifPresent(YamlNode::getText); // Only a link can name a series.
    Link link =
        LinkSettings.of(map.allowKeys(LinkSettings.KEYS)).applyTo(STANDARD.createLink(0, 1));
    return new LinkDefaults(
        link.capacity(), link.delay(), link.buffer(), link.loss(), link.weight(), link.scheduler());
  }

  public YamlNode toYaml() {
    return YamlNode.ofMap(LinkSettings.of(createLink(0, 1)).toYamlEntries(String::valueOf));
  }

  /** Returns a link with these values. */
  public Link createLink(int from, int to) {
    return new Link(from, to, capacity, delay, buffer, loss, null, weight, scheduler, null);
  }
}
