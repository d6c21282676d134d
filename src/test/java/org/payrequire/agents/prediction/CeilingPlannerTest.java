package org.payrequire.agents.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.payrequire.agents.AgentTestBase;
import org.payrequire.agents.CustomerRateSample;
import org.payrequire.agents.RateCeilings;
import org.payrequire.agents.RouteShare;

/** Plans ceilings on one port with a limit of 100 Mbit/s. */
class CeilingPlannerTest extends AgentTestBase {
  private CeilingPlanner planner = new CeilingPlanner(atlas.ports().size(), true);

  @Test
  void canLeaveAFullPortWithoutCeilings() {
    planner = new CeilingPlanner(atlas.ports().size(), false);
    addCustomer(90, 110, null);
    assertThat(planCeilingsMbps()).isEmpty();
  }

  private void addCustomer(double mbps, double provisionedMbps, @Nullable Double limitMbps) {
    double share = limitMbps == null ? 1 : Math.min(1, limitMbps / mbps);
    planner.addCustomer(
        atlas.site("A"),
        new CustomerRateSample("c" + mbps, mbps, null, limitMbps),
        List.of(new RouteShare(direct, share)),
        provisionedMbps,
        mbps);
  }

  private List<Double> planCeilingsMbps() {
    planner.setLimit(portAb, 100);
    return planner.planCeilings().values().stream()
        .flatMap(List::stream)
        .map(RateCeilings.Ceiling::mbps)
        .toList();
  }

  @Test
  void addsThreeQuartersOfTheBurstBandwidthToTheProvisionedRate() {
    // 45 Mbit/s are free, and the margins of 3 and 4 Mbit/s leave a burst bandwidth of 40.
    planner.addLoad(portAb, 25);
    addCustomer(10, 13, null);
    addCustomer(20, 24, null);
    assertThat(planCeilingsMbps()).containsExactly(43.0, 54.0);
  }

  @Test
  void sharesScarceBandwidthMaxMinFairlyAndSkipsALimitedCustomer() {
    addCustomer(10, 11, null);
    addCustomer(20, 40, null);
    addCustomer(30, 60, null);
    addCustomer(62, 70, 31.0);
    assertThat(planCeilingsMbps()).containsExactly(11.0, 24.0, 34.0);
  }

  @ParameterizedTest
  @CsvSource({"59, 1", "60, 0", "100, 0", "101, 1"})
  void changesACeilingOnlyOutsideItsRange(double limitMbps, int expectedChangeCount) {
    addCustomer(20, 20, limitMbps);
    assertThat(planCeilingsMbps()).hasSize(expectedChangeCount);
  }

  @Test
  void removesTheCeilingsOnARouteWithoutALimit() {
    addCustomer(20, 30, null);
    addCustomer(10, 30, 50.0);
    assertThat(planner.planCeilings().values())
        .containsExactly(List.of(new RateCeilings.Ceiling("c10.0", null)));
  }
}
