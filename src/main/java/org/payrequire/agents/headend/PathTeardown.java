package org.payrequire.agents.headend;

import java.util.ArrayList;
import java.util.List;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Message.Release;
import org.payrequire.agents.ObsoleteEntry;
import org.payrequire.agents.SignalingTimeouts;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.Site;

/** Ends make-before-break: removes a tunnel's forwarding entries that no traffic can reach. */
final class PathTeardown extends AgentComponent {
  PathTeardown(AgentComponent owner) {
    super(owner);
  }

  /** Removes the entries off a tunnel's path, which must be confirmed if there is one. */
  void tearDownOldPaths(Tunnel tunnel) {
    List<Site> routersOnPath = tunnel.getRoute().stream().map(Port::from).toList();
    tunnel.needsResignaling = false;
    tunnel.hasFailedResignaling = false;
    routersOnPath.forEach(tunnel.routersWithEntries::remove);
    tunnel.routersWithEntries.remove(tunnel.getFlowSpec().from());
    if (!tunnel.routersWithEntries.isEmpty()) {
      ObsoleteEntry entry = createObsoleteEntry(tunnel);
      var teardown =
          new Release("release/" + entry.customer() + "/" + entry.version(), List.of(entry));
      long endNs = tunnel.getFlowSpec().endNs();
      tunnel.routersWithEntries.forEach(site -> sendTeardown(site, teardown, endNs));
    }
    tunnel.routersWithEntries.clear();
    tunnel.routersWithEntries.addAll(routersOnPath);
  }

  /**
   * Schedules a teardown at every router, because a crash has lost the locations of old entries. It
   * waits until all earlier reservations have timed out, and for each tunnel until its path is
   * confirmed.
   */
  void scheduleSweep(List<Tunnel> tunnels) {
    tunnels.forEach(tunnel -> tunnel.recordRouters(tunnel.getRoute()));
    if (!tunnels.isEmpty()) {
      context.after(SignalingTimeouts.MAX_RESERVATION_TIMEOUT_NS, () -> sweepAllRouters(tunnels));
    }
  }

  private void sweepAllRouters(List<Tunnel> tunnels) {
    List<ObsoleteEntry> entries = new ArrayList<>();
    List<Tunnel> unstableTunnels = new ArrayList<>();
    long lastEndNs = 0;
    for (Tunnel tunnel : tunnels) {
      if (tunnel.canStartSetup() && (!tunnel.needsResignaling || tunnel.getReservation() == null)) {
        entries.add(createObsoleteEntry(tunnel));
        lastEndNs = Math.max(lastEndNs, tunnel.getFlowSpec().endNs());
      } else if (tunnel.isActive()) {
        unstableTunnels.add(tunnel);
      }
    }
    if (!entries.isEmpty()) {
      var teardown = new Release("release/" + context.self() + "/" + context.nowNs(), entries);
      for (Site site : topology.sites()) {
        if (site.index() != routerId.index() && topology.joins(site.index(), routerId.index())) {
          sendTeardown(site, teardown, lastEndNs);
        }
      }
    }
    scheduleSweep(unstableTunnels);
  }

  private ObsoleteEntry createObsoleteEntry(Tunnel tunnel) {
    Reservation reservation = tunnel.getReservation();
    long version = reservation == null ? tunnel.group.allocateVersion() : reservation.version();
    return new ObsoleteEntry(tunnel.getCustomer(), tunnel.id.label(), version);
  }

  private void sendTeardown(Site site, Release teardown, long untilNs) {
    reliableSender.sendMessage(findReconfigAgent(site), teardown, () -> context.nowNs() < untilNs);
  }
}
