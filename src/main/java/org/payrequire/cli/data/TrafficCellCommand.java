package org.payrequire.cli.data;

import java.time.Instant;
import java.util.List;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.traffic.generator.CellTraceGenerator;
import org.payrequire.traffic.generator.ServiceTrafficGenerator;
import org.payrequire.units.Seed;
import org.payrequire.units.Time;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code traffic cell} command: writes the generated counters and delay of an LTE link. */
@Command(name = "cell", description = "Generates the radio counters and the delay of an LTE link.")
final class TrafficCellCommand extends AbstractSeriesCommand implements Runnable {
  @Option(names = "--duration", paramLabel = "T", description = "The duration (default: 2h).")
  private String duration = "2h";

  @Option(names = "--seed", paramLabel = "N", description = "The seed (default: 1).")
  private long seed = 1;

  @Override
  public void run() {
    Time length = YamlNode.ofOption("--duration", duration).parseWith(Time::parse);
    Instant start = ServiceTrafficGenerator.DEFAULT_START;
    writeSeries(List.of(), warn -> CellTraceGenerator.generate(new Seed(seed), start, length));
  }
}
