package org.payrequire.baselines.mplste;

import java.util.List;
import org.payrequire.platform.AnnotatedContent;
import org.payrequire.platform.FipaHeader;
import org.payrequire.platform.Performative;
import org.payrequire.platform.Protocol;

/**
 * The messages of {@code mpls-te}. Each bundles all items of its kind that one router has for
 * another at one instant (compare RFC 2961), and is acknowledged.
 */
public sealed interface TeMessage extends AnnotatedContent {
  /** To the next hop: admit these LSPs and hold their bandwidth. */
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.REQUEST)
  record RsvpPath(String conversation, List<Lsp> lsps) implements TeMessage {}

  /** To the previous hop: these LSPs are installed on the rest of their routes. */
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.CONFIRM)
  record RsvpResv(String conversation, List<LspId> lsps) implements TeMessage {}

  /** To a head end: these LSPs were refused or preempted. */
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.FAILURE)
  record RsvpPathErr(String conversation, List<LspError> errors) implements TeMessage {}

  /** From a head end: remove these labels, and ignore Path messages up to these instances. */
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.CANCEL)
  record RsvpPathTear(String conversation, List<LspId> lsps) implements TeMessage {}

  /** From the owner of some ports: their new link states. */
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.INFORM)
  record TeLinkUpdate(String conversation, List<TeAdvertisement> links) implements TeMessage {}

  /** From an agent that has restarted: send the link states of your ports. */
  @FipaHeader(protocol = Protocol.REQUEST, performative = Performative.QUERY_REF)
  record TeDatabaseRequest(String conversation) implements TeMessage {}
}
