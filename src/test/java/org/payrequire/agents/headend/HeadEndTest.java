package org.payrequire.agents.headend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.payrequire.units.Time.SECOND;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.payrequire.agents.Message.NoPath;
import org.payrequire.agents.Message.Provision;
import org.payrequire.agents.Message.Reserve;
import org.payrequire.agents.Message.Stays;
import org.payrequire.agents.Notification.LinkUpdate;
import org.payrequire.agents.Notification.RetryInvitation;
import org.payrequire.agents.RerouteMode;

class HeadEndTest extends TunnelTestBase {
  private final HeadEnd headEnd = new HeadEnd(owner, table, requests::add);

  private void provisionTunnel(String customer, int grade) {
    headEnd.handleProvision(
        new Provision(createContract(createFlowSpec(customer, grade, false), 40), List.of()));
  }

  private void sellTunnel(String customer, int grade) {
    provisionTunnel(customer, grade);
    headEnd.handleReservationReply(confirmLastRequest());
    markSold(customer);
  }

  @Test
  void repairsHigherGradesFirst() {
    sellTunnel("low", 2);
    sellTunnel("high", 5);
    requests.clear();
    headEnd.handleLinkChange(createChange(portAb, DOWN));
    assertThat(requests).map(Reserve::customer).containsExactly("high", "low");
  }

  @Test
  void invitesARefusedCustomerAfterALinkUpdate() {
    blockAllPaths();
    provisionTunnel("c", 4);
    while (takeAll(NoPath.class).isEmpty()) {
      headEnd.handleReservationReply(refuseLastRequest());
    }
    headEnd.handleLinkUpdate(new LinkUpdate(atlas.site("A"), List.of(createState(portAb, 100))));
    context.advanceClock(0);
    assertThat(takeOnly(RetryInvitation.class, "customer/A").customer()).isEqualTo("c");
  }

  @Test
  void signalsItsTunnelsAgainAfterARestart() {
    sellTunnel("c", 4);
    context.advanceClock(SECOND);
    new HeadEnd(owner, table, requests::add).recoverTunnels();
    assertThat(requests).map(Reserve::version).containsExactly(0L, SECOND);
  }

  @Test
  void removesATunnelAtTheEndOfItsContract() {
    sellTunnel("c", 4);
    context.advanceClock(END_NS);
    headEnd.handleRerouteRequest(createRerouteRequest(RerouteMode.REROUTE, null));
    assertThat(router.getContracts()).isEmpty();
    assertThat(takeAll(Stays.class)).hasSize(1);
  }
}
