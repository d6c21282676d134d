package org.payrequire.scenario.reader;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.payrequire.io.ClasspathResources;
import org.payrequire.io.InputException;
import org.payrequire.io.TextFile;
import org.payrequire.io.output.TemporaryDirectory;
import org.payrequire.io.yaml.YamlNode;

/** The scenarios that are resources of the program, with the input files that they name. */
final class BundledScenarios {
  private static final String RESOURCE_DIRECTORY = "/org/payrequire/scenarios/";
  private static final String EXTRACTION_DIRECTORY = "payrequire-bundled-inputs";

  private BundledScenarios() {}

  static boolean exists(String name) {
    return name.matches("[\\w-]+")
        && BundledScenarios.class.getResource(RESOURCE_DIRECTORY + name + ".yaml") != null;
  }

  /**
   * Parses a scenario that {@link #exists}. Its inputs, the files {@code NAME-*.csv} and {@code
   * NAME-*.model} that it names, are extracted to a directory that is deleted when the JVM exits.
   */
  static YamlNode read(String name) {
    String text = ClasspathResources.readText(RESOURCE_DIRECTORY + name + ".yaml");
    Pattern inputName = Pattern.compile(Pattern.quote(name) + "-\\w+\\.(csv|model)");
    List<String> inputs = inputName.matcher(text).results().map(MatchResult::group).toList();
    if (inputs.isEmpty()) {
      return YamlNode.parse(text, name, Path.of(""));
    }
    Path directory = TemporaryDirectory.create().getPath().resolve(EXTRACTION_DIRECTORY);
    InputException.naming(directory, () -> Files.createDirectory(directory));
    for (String input : inputs) {
      TextFile.write(
          directory.resolve(input), ClasspathResources.readText(RESOURCE_DIRECTORY + input));
    }
    return YamlNode.parse(text, name, directory);
  }

  /** Returns whether {@code file} was extracted, so that its path is invalid in a later process. */
  static boolean isExtracted(Path file) {
    return file.resolveSibling("").endsWith(EXTRACTION_DIRECTORY);
  }
}
