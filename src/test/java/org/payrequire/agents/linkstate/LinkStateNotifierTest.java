package org.payrequire.agents.linkstate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.payrequire.units.Time.MILLISECOND;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.payrequire.agents.AgentTestBase;
import org.payrequire.agents.LocalRouter;
import org.payrequire.agents.Message.LinkChange;

class LinkStateNotifierTest extends AgentTestBase {
  @Test
  void notifiesEachHeadEndOnceAndRetransmitsOnlyTheLatestProperties() {
    for (String customer : List.of("first", "second")) {
      router.installEntry(
          new LocalRouter.InstalledReservation(createReservation(customer, 4, 10, direct), portAb),
          0);
    }
    LinkStateNotifier notifier = new LinkStateNotifier(owner);
    notifier.notifyHeadEnds(createChange(portAb, DOWN));
    notifier.notifyHeadEnds(createChange(portAb, portAb.wire()));
    context.advanceClock(100 * MILLISECOND);
    assertThat(takeAll(LinkChange.class))
        .extracting(LinkChange::properties)
        .containsExactly(DOWN, portAb.wire(), portAb.wire());
  }
}
