package org.payrequire;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.payrequire.analysis.delay.DelayStudy;
import org.payrequire.analysis.delay.DelayStudyConfig;
import org.payrequire.analysis.delay.FeatureSelectionMode;
import org.payrequire.delay.CounterTable;
import org.payrequire.delay.DelayMethod;
import org.payrequire.delay.DelayModelFile;
import org.payrequire.io.InputException;
import org.payrequire.scenario.reader.ScenarioLoader;
import org.payrequire.topology.LinkDefaults;
import org.payrequire.topology.format.TopologyFiles;
import org.payrequire.traffic.series.LongTableReader;
import org.payrequire.traffic.series.SeriesFile;
import org.payrequire.traffic.series.TrafficMatrixBuilder;
import org.payrequire.units.Seed;
import org.payrequire.units.Time;

/** Passes arbitrary bytes to a file reader, which must accept them or throw an input error. */
public final class FuzzTarget {
  private FuzzTarget() {}

  /**
   * The entry point for Jazzer. The property {@code fuzz} names the sample whose reader is tested.
   */
  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    isAccepted(Path.of(""), System.getProperty("fuzz"), bytes);
  }

  /** Returns whether the reader for the file name {@code sample} accepts {@code bytes}. */
  static boolean isAccepted(Path directory, String sample, byte[] bytes) throws IOException {
    Path file = Files.write(directory.resolve(sample), bytes);
    try {
      switch (sample) {
        case "scenario.yaml" -> ScenarioLoader.read(file, List.of());
        case "customers.csv" ->
            ScenarioLoader.parse(
                "topology: {links: [{from: A, to: B}, {from: B, to: C}]}\n"
                    + "customers: [{file: customers.csv}]",
                directory,
                List.of());
        case "matrix.csv", "influx.csv", "cacti.csv" -> SeriesFile.read(file);
        case "long.csv" ->
            LongTableReader.read(file, null, new TrafficMatrixBuilder(), warning -> {});
        case "counters.csv" ->
            new DelayStudy(
                    CounterTable.read(file),
                    new DelayStudyConfig(
                        "delay",
                        List.of(),
                        DelayMethod.AUTO,
                        FeatureSelectionMode.AUTO,
                        null,
                        null,
                        10,
                        Time.ZERO,
                        new Seed(1)))
                .countWorkUnits();
        case "delay-format-1.json" -> DelayModelFile.read(file);
        default -> TopologyFiles.read(file, LinkDefaults.STANDARD);
      }
      return true;
    } catch (InputException e) {
      return false;
    }
  }
}
