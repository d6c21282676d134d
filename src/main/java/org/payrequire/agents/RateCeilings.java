package org.payrequire.agents;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.payrequire.platform.AnnotatedContent;
import org.payrequire.platform.FipaHeader;
import org.payrequire.platform.Performative;
import org.payrequire.platform.Protocol;
import org.payrequire.routing.Site;

/**
 * Predictor to a head end: the rates at which to police its variable-rate customers, so that a rise
 * that is not measured yet overloads no link.
 *
 * @param untilNs when all ceilings of this head end expire, unless a later message extends them
 * @param ceilings the ceilings that change
 */
@FipaHeader(protocol = Protocol.SUBSCRIBE, performative = Performative.INFORM)
public record RateCeilings(Site router, long untilNs, List<Ceiling> ceilings)
    implements AnnotatedContent {
  /** One customer's ceiling. A null {@code mbps} removes it. */
  public record Ceiling(String customer, @Nullable Double mbps) {}

  @Override
  public String conversation() {
    return "ceilings/" + router;
  }
}
