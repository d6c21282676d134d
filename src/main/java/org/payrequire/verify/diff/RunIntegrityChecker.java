package org.payrequire.verify.diff;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.payrequire.io.InputException;
import org.payrequire.io.output.OutputManifest;
import org.payrequire.page.Page;
import org.payrequire.records.ProgramVersion;
import org.payrequire.records.RunDirectory;

/** Finds damage in a run's directory without simulating it again. */
public final class RunIntegrityChecker {
  private static final Set<String> NON_RECORDS = Set.of(Page.FILE_NAME, ProgramVersion.FILE_NAME);

  private RunIntegrityChecker() {}

  /** Returns a line for each damaged record. In a run of 0.1.0 a changed value goes unnoticed. */
  public static List<String> findDamage(Path directory) {
    OutputManifest manifest = OutputManifest.readDirectory(directory);
    if (!manifest.hasChecksums()) {
      return findStructuralDamage(directory);
    }
    List<String> damage = new ArrayList<>();
    for (String name : manifest.checksums().keySet()) {
      Path file = directory.resolve(name);
      if (NON_RECORDS.contains(name)) {
        continue;
      }
      if (!Files.isRegularFile(file)) {
        damage.add("missing: " + file);
      } else if (manifest.isModified(name, file)) {
        damage.add("changed since the run: " + file);
      }
    }
    return damage;
  }

  /** Reads every table, which checks its cells and its row count. */
  private static List<String> findStructuralDamage(Path directory) {
    try {
      if (RunDirectory.hasRecords(directory)) {
        RunDirectory run = RunDirectory.open(directory);
        run.forEachCustomerRow(name -> true, row -> {});
        run.forEachPathRow(name -> true, row -> {});
        run.forEachIngressRow(name -> true, row -> {});
        run.forEachRuleRow(name -> true, row -> {});
        run.forEachLedgerRow(name -> true, row -> {});
        run.forEachLinkRow(row -> {});
        run.forEachForecastRow(row -> {});
        run.forEachLevelRow(row -> {});
      }
      return List.of();
    } catch (InputException e) {
      return List.of(String.valueOf(e.getMessage()));
    }
  }
}
