package org.payrequire.baselines.sdn;

import java.util.LinkedHashMap;
import java.util.Map;
import org.payrequire.baselines.sdn.SdnMessage.LabelEntry;
import org.payrequire.routing.TunnelId;

/** What a router stores with its forwarding table, and therefore keeps when its agent crashes. */
final class SwitchTables {
  final Map<TunnelId, LabelEntry> entries = new LinkedHashMap<>();

  /** By customer that enters the network here. */
  final Map<String, IngressRule> rules = new LinkedHashMap<>();

  /** The only controller epoch whose updates the router applies. */
  long epoch;

  long appliedVersion = -1;
}
