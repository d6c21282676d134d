package org.payrequire.agents;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.payrequire.agents.Message.NoPath;
import org.payrequire.agents.Message.Receipt;
import org.payrequire.platform.FipaHeader;
import org.payrequire.platform.Performative;
import org.payrequire.platform.Protocol;

class FipaHeaderTest {
  @Test
  void everyMessageButTheAcknowledgementDeclaresItsHeader() {
    assertThat(Message.class.getDeclaredClasses())
        .filteredOn(type -> type.isRecord() && !type.isAnnotationPresent(FipaHeader.class))
        .containsExactly(Receipt.class);
  }

  @Test
  void messageReturnsItsDeclaredHeader() {
    Message message = new NoPath("c", 0, "no-route");
    assertThat(message.protocol()).isEqualTo(Protocol.REQUEST);
    assertThat(message.performative()).isEqualTo(Performative.FAILURE);
  }
}
