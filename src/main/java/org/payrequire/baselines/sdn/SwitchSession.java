package org.payrequire.baselines.sdn;

import org.payrequire.agents.ServiceNames;
import org.payrequire.baselines.sdn.SdnMessage.LabelEntry;
import org.payrequire.baselines.sdn.SdnMessage.TableUpdate;
import org.payrequire.platform.Address;
import org.payrequire.platform.Post;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.Site;
import org.payrequire.routing.TunnelId;
import org.payrequire.units.Time;

/** The controller's connection to one router: its pending changes, and whether it responds. */
final class SwitchSession {
  private static final long MIN_RESPONSE_TIMEOUT_NS = 2 * Time.SECOND;
  private static final int ROUND_TRIPS_PER_TIMEOUT = 4;

  final Site site;

  /** Whether this controller knows the router's tables. Before that it sends it no update. */
  boolean isSynchronized;

  long reportVersion = -1;

  private final Post post;
  private final long epoch;
  private final long responseTimeoutNs;
  private final DeltaSender updates;
  private final Runnable onResponsivenessChange;
  private boolean hasTimedOut;
  private long responseCount;

  SwitchSession(Post post, Site site, Atlas atlas, Runnable onResponsivenessChange) {
    this.post = post;
    this.site = site;
    this.onResponsivenessChange = onResponsivenessChange;
    epoch = post.nowNs();
    isSynchronized = epoch == 0;
    responseTimeoutNs = computeResponseTimeoutNs(atlas);
    updates = new DeltaSender(post, atlas.getRoundTripBoundNs());
  }

  static long computeResponseTimeoutNs(Atlas atlas) {
    return Math.max(MIN_RESPONSE_TIMEOUT_NS, ROUND_TRIPS_PER_TIMEOUT * atlas.getRoundTripBoundNs());
  }

  Address findAgent() {
    return post.directory().at(ServiceNames.RECONFIG, site.index());
  }

  /** Returns whether the controller can expect the router to apply an update. */
  boolean isResponsive() {
    return isSynchronized && !hasTimedOut;
  }

  void putEntry(LabelEntry entry) {
    updates.putValue(entry.toKey(), entry);
  }

  void removeEntry(TunnelId key) {
    updates.putValue(key, key);
  }

  void putRule(IngressRule rule) {
    updates.putValue(rule.customer(), rule);
  }

  boolean hasAppliedEntry(TunnelId key) {
    return updates.isAcknowledged(key);
  }

  boolean hasAppliedRule(String customer) {
    return updates.isAcknowledged(customer);
  }

  void sendUpdate() {
    if (updates.sendChanges(findAgent(), this::createUpdate)) {
      long oldResponseCount = responseCount;
      post.after(responseTimeoutNs, () -> checkResponse(oldResponseCount));
    }
  }

  void handleAck(long version) {
    updates.handleAck(version);
    recordResponse();
  }

  /** Notes that the router is reachable, and repeats what it has not acknowledged if it was not. */
  void recordResponse() {
    responseCount++;
    if (hasTimedOut) {
      hasTimedOut = false;
      updates.expireTimeout();
      onResponsivenessChange.run();
    }
  }

  private void checkResponse(long oldResponseCount) {
    if (hasTimedOut || updates.isIdle()) {
      return;
    }
    if (responseCount == oldResponseCount) {
      hasTimedOut = true;
      onResponsivenessChange.run();
    } else {
      long newResponseCount = responseCount;
      post.after(responseTimeoutNs, () -> checkResponse(newResponseCount));
    }
  }

  private TableUpdate createUpdate(long version) {
    return new TableUpdate(
        site,
        epoch,
        version,
        updates.listValues(TunnelId.class),
        updates.listValues(LabelEntry.class),
        updates.listValues(IngressRule.class));
  }
}
