package org.payrequire.agents.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.payrequire.units.Time.SECOND;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.payrequire.agents.AgentTestBase;
import org.payrequire.agents.CustomerRateSample;
import org.payrequire.agents.LocalRouter;
import org.payrequire.agents.Message.Counts;
import org.payrequire.agents.PortLoadSample;
import org.payrequire.agents.RouteShare;
import org.payrequire.routing.Reservation;
import org.payrequire.units.Grade;

class TelemetryReporterTest extends AgentTestBase {
  private final TelemetryReporter reporter = new TelemetryReporter(owner);

  private List<Counts> runSlot() {
    context.advanceClock(SECOND);
    reporter.scheduleReport();
    context.advanceClock(config.slotNs() - SECOND);
    return takeAll(Counts.class);
  }

  @Test
  void reportsOnlyLoadedPortsAndOnlyWhenTheyChange() {
    fakeRouter.setBackground(portAb, 30, 0);
    assertThat(runSlot())
        .flatExtracting(Counts::links)
        .containsExactly(new PortLoadSample(portAb, 30, 0, 0, null));
    assertThat(runSlot()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"4, 2, 100", "4, 1,", "1, 2,"})
  void reportsALoadLimitOnlyIfAnOverloadViolatesAnotherSla(
      int grade, int count, @Nullable Double expectedMbps) {
    for (int index = 0; index < count; index++) {
      var reservation =
          new Reservation(
              createFlowSpec("c" + index, grade, true), direct, 0, Grade.of(grade), 0, 10);
      router.installEntry(new LocalRouter.InstalledReservation(reservation, portAb), 0);
    }
    fakeRouter.setBackground(portAb, 30, 0);
    assertThat(runSlot())
        .flatExtracting(Counts::links)
        .containsExactly(new PortLoadSample(portAb, 30, 0, 0, expectedMbps));
  }

  @Test
  void omitsAnUnchangedRouteUntilTheRefresh() {
    router.getContracts().put("c", createContract(createFlowSpec("c", 4, true), 10));
    router.installEntry(
        new LocalRouter.InstalledReservation(createReservation("c", 4, 10, direct), portAb), 0);
    fakeRouter.demandsMbps.put("c", 12.0);
    assertThat(runSlot())
        .flatExtracting(Counts::customers)
        .containsExactly(new CustomerRateSample("c", 12, List.of(new RouteShare(direct, 1)), null));
    fakeRouter.demandsMbps.put("c", 15.0);
    assertThat(runSlot())
        .flatExtracting(Counts::customers)
        .containsExactly(new CustomerRateSample("c", 15, null, null));
    context.advanceClock(10 * config.slotNs());
    assertThat(takeAll(Counts.class))
        .flatExtracting(Counts::customers)
        .containsExactly(new CustomerRateSample("c", 15, List.of(new RouteShare(direct, 1)), null));
  }
}
