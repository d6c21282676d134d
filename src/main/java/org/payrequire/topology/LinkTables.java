package org.payrequire.topology;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.payrequire.io.yaml.YamlNode;

/**
 * The tables that one direction of a link plays during a run.
 *
 * @param delay the series that replaces the link's constant delay, if any
 * @param counters the table of radio counters that the link's monitor can read, if any
 */
public record LinkTables(@Nullable DelayColumn delay, @Nullable Path counters) {
  public static final LinkTables NONE = new LinkTables(null, null);

  /** Reads the keys {@code delay} and {@code counters} of a link. */
  static LinkTables of(YamlNode link) {
    return new LinkTables(
        link.find("delay").filter(YamlNode::isMap).map(DelayColumn::of).orElse(null),
        link.find("counters").map(YamlNode::getExistingFile).orElse(null));
  }

  public boolean isEmpty() {
    return delay == null && counters == null;
  }

  /** Returns a sort key that does not depend on the directories of the files. */
  String getSortKey() {
    return (delay == null ? "" : delay.file().getFileName() + " " + delay.column())
        + (counters == null ? "" : " " + counters.getFileName());
  }
}
