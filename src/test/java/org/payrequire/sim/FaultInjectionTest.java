package org.payrequire.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.payrequire.TempDirectoryTestBase;
import org.payrequire.control.ControlPlaneProvider;
import org.payrequire.io.InputException;
import org.payrequire.platform.AgentFailureException;
import org.payrequire.records.Overview;
import org.payrequire.records.RunFile;
import org.payrequire.records.Summary;

/**
 * Checks invariants under random faults. {@code -Dschedules=10000} tries that many fault schedules
 * under each policy, and {@code -Dpolicies=sdn,reactive} selects policies.
 */
class FaultInjectionTest extends TempDirectoryTestBase {
  private static final int SCHEDULE_COUNT = Integer.getInteger("schedules", 60);

  private static final int MAX_FAILURE_COUNT = 5;

  static List<String> listPolicies() {
    String names = System.getProperty("policies");
    return names == null ? ControlPlaneProvider.listNames() : List.of(names.split(","));
  }

  @ParameterizedTest
  @MethodSource("listPolicies")
  void holdsInvariantsUnderRandomFaults(String policy) throws IOException {
    writeFile(RandomFaultScenario.SERIES_FILE, RandomFaultScenario.createSeries());
    long firstSeed =
        Long.getLong("firstSeed", 100_000L * ControlPlaneProvider.listNames().indexOf(policy));
    List<String> failures = new ArrayList<>();
    for (long seed = firstSeed;
        seed < firstSeed + SCHEDULE_COUNT && failures.size() < MAX_FAILURE_COUNT;
        seed++) {
      RandomFaultScenario scenario = RandomFaultScenario.generate(seed);
      if (!findViolations(scenario, policy).isEmpty()) {
        RandomFaultScenario smallest =
            scenario.shrink(smaller -> !findViolations(smaller, policy).isEmpty());
        Files.writeString(
            Path.of("target", RandomFaultScenario.SERIES_FILE), RandomFaultScenario.createSeries());
        Path file =
            Files.writeString(Path.of("target", "fault-" + seed + ".yaml"), smallest.toYaml());
        failures.add(file + ": " + findViolations(smallest, policy));
      }
    }
    assertThat(failures).as(policy).isEmpty();
  }

  /**
   * In these schedules a contract is limited during a forced reroute, a Confirm is lost, a pinned
   * route no longer fits when it is signaled again, a narrow path needs much headroom, one tunnel
   * stops while another grows, or a link that lacks headroom hides a parallel one.
   */
  @ParameterizedTest
  @CsvSource({
    "reactive, 601602",
    "reactive, 602806",
    "reactive, 604218",
    "reactive, 605152",
    "predictive, 702842",
    "fixed, 502384",
    "fixed, 509608",
    "sdn, 407050",
    "reactive, 607546",
    "predictive, 707622"
  })
  void holdsInvariantsInRareSchedules(String policy, long seed) {
    writeFile(RandomFaultScenario.SERIES_FILE, RandomFaultScenario.createSeries());
    assertThat(findViolations(RandomFaultScenario.generate(seed), policy)).isEmpty();
  }

  @Test
  void repairsAPathWhoseResignalingIsRefused() throws IOException {
    String yaml = Files.readString(Path.of("src/test/resources/refused-resignaling.yaml"));
    RunFixture run = RunFixture.of(tempDirectory, yaml);
    assertThat(findViolations(run)).isEmpty();
  }

  @Test
  void restoredRouterAnnouncesItsPortsOnlyOnceTheyAreUp() {
    RunFixture run =
        RunFixture.of(
            tempDirectory,
            SampleNetworks.TRIANGLE
                + """
                customers: [{name: c, from: A, to: B, rate: 1 Mbit/s}]
                events: [{at: 1 min, fail: C}, {at: 2 min, restore: C}]
                """);
    assertThat(run.readMessages("LinkUpdate"))
        .filteredOn(message -> message.get("from").asText().equals("reconfig/C"))
        .isNotEmpty()
        .allMatch(message -> !message.toString().contains("\"up\":false"));
  }

  @Test
  void shrinksFailingScenarioToItsCause() {
    RandomFaultScenario scenario = RandomFaultScenario.generate(3);
    String cause = scenario.faults().get(1);
    RandomFaultScenario smallest = scenario.shrink(smaller -> smaller.faults().contains(cause));
    assertThat(smallest)
        .isEqualTo(new RandomFaultScenario(scenario.network(), List.of(), List.of(cause)));
  }

  @Test
  void removesStaleEntryAfterHeadEndCrash() {
    RunFixture run =
        RunFixture.of(
            tempDirectory,
            SampleNetworks.TRIANGLE
                + """
                customers: [{name: c, from: A, to: B, rate: 1 Mbit/s, grade: 4}]
                events:
                  - {at: 1 min, fail: [A, B]}
                  - {at: 2 min, restore: [A, B]}
                  - {at: 2 min, fail: C}
                  - {at: 3 min, crash: reconfig/A}
                  - {at: 4 min, restart: reconfig/A}
                  - {at: 6 min, restore: C}
                """);
    assertThat(run.readRows(RunFile.ROUTES))
        .filteredOn(row -> row.get("router").equals("C"))
        .extracting(row -> row.get("action"))
        .containsExactly("write", "remove");
  }

  private List<String> findViolations(RandomFaultScenario scenario, String policy) {
    try {
      RunFixture run = RunFixture.of(tempDirectory, scenario.toYaml(), "control.policy=" + policy);
      List<String> violations = findViolations(run);
      PathUtils.deleteDirectory(run.directory());
      return violations;
    } catch (AgentFailureException | IOException e) {
      return List.of(e.toString());
    } catch (InputException invalidScenario) {
      assertThat(invalidScenario).hasMessageContaining("no agent is named 'customer/");
      return List.of();
    }
  }

  private static List<String> findViolations(RunFixture run) {
    Summary summary = run.getSummary();
    Map<String, BigDecimal> charges = run.sumLedger("charge");
    Map<String, BigDecimal> refunds = run.sumLedger("refund");
    Map<String, Boolean> invariants = new LinkedHashMap<>();
    invariants.put("no loop", summary.loops() == 0);
    invariants.put("no capacity sold twice", summary.oversold() == 0);
    invariants.put(
        "no charge made twice",
        charges.size()
            == run.readRows(RunFile.LEDGER).stream()
                .filter(row -> row.get("kind").equals("charge"))
                .count());
    invariants.put(
        "nobody waits beside a free path",
        FeasiblePathOracle.findNeedlesslyUnserved(run).isEmpty());
    invariants.put("no rule left behind", summary.strayRules() == 0 && hasOnlyEntriesOnPaths(run));
    invariants.put(
        "the ledger adds up",
        sumAmounts(charges).subtract(sumAmounts(refunds)).compareTo(summary.revenue()) == 0);
    for (Overview.Account customer : run.result().overview().customers()) {
      BigDecimal charge = charges.getOrDefault(customer.name(), BigDecimal.ZERO);
      invariants.put(
          customer.name() + " stays within its budget", charge.compareTo(customer.budget()) <= 0);
      invariants.put(
          customer.name() + " gets back no more than it paid",
          refunds.getOrDefault(customer.name(), BigDecimal.ZERO).compareTo(charge) <= 0);
    }
    return invariants.keySet().stream().filter(name -> !invariants.get(name)).toList();
  }

  /** Replays the forwarding tables from the records and compares them with the final paths. */
  private static boolean hasOnlyEntriesOnPaths(RunFixture run) {
    Map<List<String>, Set<String>> labelsByRule = new HashMap<>();
    Set<String> recentlyRerouted = new HashSet<>();
    for (Map<String, String> row : run.readRows(RunFile.ROUTES)) {
      Set<String> labels =
          labelsByRule.computeIfAbsent(
              List.of(row.get("customer"), row.get("router")), rule -> new HashSet<>());
      if (row.get("action").equals("write")) {
        labels.add(row.get("label"));
      } else {
        labels.remove(row.get("label"));
      }
      if (RunFixture.getTimeS(row) > RandomFaultScenario.DURATION_S - 180) {
        recentlyRerouted.add(row.get("customer"));
      }
    }
    Map<String, List<String>> finalPaths = new HashMap<>();
    Map<String, String> finalShares = new HashMap<>();
    run.readRows(RunFile.INGRESS)
        .forEach(row -> finalShares.put(row.get("customer"), row.get("shares")));
    labelsByRule.forEach(
        (rule, labels) -> {
          String shares = " " + finalShares.getOrDefault(rule.get(0), "0:1");
          boolean isOnPath =
              finalPaths
                  .computeIfAbsent(
                      rule.get(0),
                      customer -> run.listPathsBefore(customer, RandomFaultScenario.DURATION_S))
                  .stream()
                  .anyMatch(path -> List.of(path.split(">")).contains(rule.get(1)));
          labels.removeIf(
              label ->
                  recentlyRerouted.contains(rule.get(0))
                      || (isOnPath && shares.contains(" " + label + ":")));
        });
    return labelsByRule.values().stream().allMatch(Set::isEmpty);
  }

  private static BigDecimal sumAmounts(Map<String, BigDecimal> amounts) {
    return amounts.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void meetsMostSlasDuringFaultsAndAllAfterwards(long seed) {
    TightNetworkGenerator network = new TightNetworkGenerator(seed, 20, 120, 0.5, true);
    SplittableRandom random = new SplittableRandom(seed);
    StringBuilder events = new StringBuilder("events:\n");
    for (int minute = 2; minute < 20; minute += 2) {
      String link = network.pickRandomLink(random);
      String agent = (random.nextBoolean() ? "reconfig/r" : "monitor/r") + random.nextInt(20);
      events.append(
          "- {at: %1$d min, fail: %2$s}\n- {at: %1$d min, crash: %3$s}\n"
              .formatted(minute, link, agent));
      events.append(
          "- {at: %1$d min, restore: %2$s}\n- {at: %1$d min, restart: %3$s}\n"
              .formatted(minute + 1, link, agent));
    }
    RunFixture run =
        RunFixture.of(
            tempDirectory,
            network.toYaml() + events,
            "duration=22 min",
            "control.message_loss=10 %",
            "record=summary");
    assertThat(run.getSummary().keptShare()).isStrictlyBetween(0.98, 1.0);
    assertThat(run.result().overview().servedShares())
        .last()
        .satisfies(share -> assertThat(share).isGreaterThanOrEqualTo(0.99));
  }
}
