package org.payrequire.agents.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.payrequire.units.Time.MILLISECOND;
import static org.payrequire.units.Time.MINUTE;
import static org.payrequire.units.Time.SECOND;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.payrequire.agents.AgentTestBase;
import org.payrequire.agents.Briefing;
import org.payrequire.agents.LocalRouter;
import org.payrequire.agents.Message.Alarm;
import org.payrequire.agents.Message.LinkChange;
import org.payrequire.platform.Content;
import org.payrequire.routing.LinkProperties;

class MonitorAgentTest extends AgentTestBase {
  MonitorAgentTest() {
    super("monitor/A");
    router.installEntry(
        new LocalRouter.InstalledReservation(createReservation("c", 4, 10, direct), portAb), 0);
    router.getPortState(portAb).alarmThresholdMbps = 60;
  }

  private MonitorAgent startMonitor(Briefing monitorConfig) {
    MonitorAgent monitor = new MonitorAgent(context, router, monitorConfig, List.of());
    monitor.start();
    return monitor;
  }

  @Test
  void reportsAFailureOnlyToTheHeadEndsThatUseTheLink() {
    MonitorAgent monitor = startMonitor(config);
    fakeRouter.setLink(portAb, DOWN);
    fakeRouter.setLink(portAc, DOWN);
    monitor.routerMeasured();
    assertThat(takeOnly(LinkChange.class, "reconfig/A").port()).isEqualTo(portAb);
  }

  @Test
  void repeatsAnAlarmUntilALaterSampleSupersedesIt() {
    fakeRouter.setBackground(portAb, 70, 0);
    MonitorAgent monitor = startMonitor(config);
    context.advanceClock(100 * MILLISECOND);
    assertThat(takeAll(Alarm.class)).extracting(Alarm::offeredMbps).containsExactly(70.0, 70.0);

    fakeRouter.setBackground(portAb, 50, context.nowNs());
    monitor.routerMeasured();
    context.advanceClock(MINUTE);
    assertThat(takeAll(Alarm.class)).isEmpty();
  }

  @Test
  void onlyStoresItsEstimatesIfPathsAreFixed() {
    fakeRouter.setLink(portAb, new LinkProperties(true, 100, 90, 0));
    fakeRouter.setBackground(portAb, 70, 0);
    startMonitor(createConfig(false, false));
    assertThat(router.getLinkProperties(portAb).delayMs()).isEqualTo(90);
    assertThat(takeAll(Content.class)).isEmpty();
  }

  @Test
  void advertisesAnUnchangedLinkOnlyAfterARestart() {
    startMonitor(config);
    assertThat(takeAll(LinkChange.class)).isEmpty();
    context.advanceClock(SECOND);
    startMonitor(config);
    assertThat(takeOnly(LinkChange.class, "reconfig/A").properties()).isEqualTo(portAb.wire());
  }
}
