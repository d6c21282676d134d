package org.payrequire.scenario.reader;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.file.PathUtils;
import org.payrequire.io.InputException;
import org.payrequire.io.TextFile;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.scenario.Scenario;
import org.payrequire.scenario.schema.ScenarioSection;
import org.payrequire.topology.format.TopologyFiles;

/** A parsed scenario's source, which locates errors and writes itself with defaults filled in. */
record YamlScenarioSource(ScenarioSection root) implements Scenario.Source {

  @Override
  public InputException createError(String key, String problem) {
    YamlNode node = root.getNode();
    for (String segment : key.split("\\.", -1)) {
      if (!node.isList()) {
        node = node.get(segment, "");
      } else if (segment.matches("\\d{1,9}")
          && Integer.parseInt(segment) < node.getItems().size()) {
        node = node.getItems().get(Integer.parseInt(segment));
      }
    }
    return node.createError(problem);
  }

  @Override
  public void write(Path directory, boolean copyInputs) {
    Map<Path, String> copyNames = new HashMap<>();
    Set<String> usedNames = new HashSet<>();
    Function<Path, String> copier =
        file -> copyNames.computeIfAbsent(file, key -> copyInput(file, directory, usedNames));
    Function<Path, String> fileNamer =
        file ->
            copyInputs || BundledScenarios.isExtracted(file) ? copier.apply(file) : file.toString();
    String yaml = toResolvedYaml(fileNamer.compose(ScenarioSection::toRealPath));
    TextFile.write(directory.resolve("scenario.yaml"), yaml);
  }

  @Override
  public String toResolvedYaml(Function<Path, String> fileNamer) {
    return root.toResolvedYaml(fileNamer).toYaml();
  }

  @Override
  public List<Path> listInputFiles() {
    List<Path> files = new ArrayList<>();
    root.getNode().findSourceFile().ifPresent(files::add);
    // The resolved text inlines some topologies, and then does not name their file.
    root.getNode().find("topology").flatMap(TopologyFiles::findFile).ifPresent(files::add);
    root.toResolvedYaml(
        file -> {
          files.add(file);
          return "";
        });
    return files;
  }

  /** Copies {@code file} under its own name, into a subdirectory if that name is already used. */
  private static String copyInput(Path file, Path directory, Set<String> usedNames) {
    String name = "inputs/" + file.getFileName();
    for (int number = 2; !usedNames.add(name.toLowerCase(Locale.ROOT)); number++) {
      name = "inputs/copy-" + number + "/" + file.getFileName();
    }
    Path copy = directory.resolve(name);
    try {
      PathUtils.createParentDirectories(copy);
      Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw InputException.of(file, e);
    }
    return name;
  }
}
