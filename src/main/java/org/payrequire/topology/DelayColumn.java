package org.payrequire.topology;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.units.Unit;

/**
 * The column of a CSV table that gives a link's delay over time.
 *
 * @param unit the unit of the column's bare numbers; null if the table names it
 */
public record DelayColumn(Path file, String column, @Nullable String unit) {
  /** Reads the mapping {@code {series: FILE, column: NAME, unit: UNIT}}. */
  static DelayColumn of(YamlNode map) {
    map.allowKeys("series", "column", "unit");
    return new DelayColumn(
        map.get("series").getExistingFile(),
        map.get("column").getText(),
        map.find("unit").map(unit -> unit.parseWith(Unit.TIME::requireUnit)).orElse(null));
  }

  YamlNode toYaml(Function<Path, String> pathFormatter) {
    Map<String, YamlNode> map = new LinkedHashMap<>();
    map.put("series", YamlNode.of(pathFormatter.apply(file)));
    map.put("column", YamlNode.of(column));
    if (unit != null) {
      map.put("unit", YamlNode.of(unit));
    }
    return YamlNode.ofMap(map);
  }
}
