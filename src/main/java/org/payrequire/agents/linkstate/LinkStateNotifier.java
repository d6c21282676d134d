package org.payrequire.agents.linkstate;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Message.LinkChange;
import org.payrequire.routing.Port;

/** Notifies the head ends whose paths cross a link that its properties or grade have changed. */
public final class LinkStateNotifier extends AgentComponent {
  private final Map<Port, LinkChange> latestChanges = new HashMap<>();

  public LinkStateNotifier(AgentComponent owner) {
    super(owner);
  }

  public void notifyHeadEnds(LinkChange change) {
    Port port = change.port();
    latestChanges.put(port, change);
    BooleanSupplier isLatest = () -> change.equals(latestChanges.get(port));
    router.getEntries().stream()
        .filter(entry -> entry.port().equals(port))
        .map(entry -> findReconfigAgent(entry.reservation().flowSpec().from()))
        .distinct()
        .forEach(headEnd -> reliableSender.sendMessage(headEnd, change, isLatest));
  }
}
