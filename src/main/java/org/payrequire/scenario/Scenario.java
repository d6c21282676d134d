package org.payrequire.scenario;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.io.InputException;
import org.payrequire.market.MarketConfig;
import org.payrequire.topology.Topology;
import org.payrequire.traffic.BackgroundFlow;
import org.payrequire.traffic.Customer;
import org.payrequire.traffic.Flow;
import org.payrequire.traffic.RateProfile;
import org.payrequire.units.Seed;
import org.payrequire.units.Time;

/**
 * The validated inputs of a run, with every default filled in.
 *
 * @param step at most the duration, which need not be a whole number of steps
 * @param start the instant in the traffic series at which the run begins
 * @param boundAt the time at which the report compares the run with the optimal routing, if any
 * @param cellUsers by ascending port index, the user count of each LTE cell that has a series
 * @param customers with distinct names
 * @param events in order of time, then in source order; none lies after the run
 * @param warnings the assumptions and omissions made in reading, including the topology's
 */
public record Scenario(
    String name,
    Seed seed,
    Time duration,
    Time step,
    Instant start,
    int packetBytes,
    RecordingLevel record,
    @Nullable Time boundAt,
    Topology topology,
    Map<Integer, RateProfile> cellUsers,
    LinkSeries linkSeries,
    List<BackgroundFlow> traffic,
    List<Customer> customers,
    ControlConfig control,
    MarketConfig market,
    List<ScenarioEvent> events,
    List<Expectation> expectations,
    List<String> warnings,
    Source source) {

  /** Returns the number of steps. The last step may be shorter than the others. */
  public long getStepCount() {
    return -Math.floorDiv(-duration.nanos(), step.nanos());
  }

  /** Returns an error at the file and line of a dotted key, such as {@code control.grader}. */
  public InputException createError(String key, String problem) {
    return source.createError(key, problem);
  }

  /** The YAML that a scenario was read from. */
  public interface Source {
    InputException createError(String key, String problem);

    /** Writes {@code scenario.yaml}, with copies of the inputs or with their absolute paths. */
    void write(Path directory, boolean copyInputs);

    /** Returns the scenario's own file, if it has one, and the files that it names. */
    List<Path> listInputFiles();

    /** Returns the YAML with all defaults filled in, and input files named by {@code fileNamer}. */
    String toResolvedYaml(Function<Path, String> fileNamer);
  }

  /** Returns the customers and then the background traffic: the data plane's index order. */
  public List<Flow> listFlows() {
    return Stream.<Flow>concat(customers.stream(), traffic.stream()).toList();
  }
}
