package org.payrequire.routing.path;

import org.jspecify.annotations.Nullable;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.LinkState;

/**
 * A port owner's obligation to send one update when the port becomes better than {@code state}.
 * Until then the subscriber can rely on that state without asking.
 *
 * @param minMbps the least residual bandwidth that is worth an update; infinite if only the link's
 *     capacity, delay, loss, grade or return matters
 */
public record LinkStateSubscription(LinkState state, double minMbps) {
  /** Rates in messages are rounded, so a smaller difference is no change. */
  private static final double TOLERANCE_MBPS = 1e-5;

  /**
   * Returns the subscription that a refusal creates at one hop of its route, or null for none. Both
   * the hop and the head end call this, so no further message is needed.
   *
   * @param isRefusing whether this hop refused the reservation, and did not only relay the refusal
   * @param bestProperties the best properties that the link is known to have had
   */
  public static @Nullable LinkStateSubscription fromRefusal(
      LinkState state, boolean isRefusing, double mbps, LinkProperties bestProperties) {
    if (isRefusing) {
      return new LinkStateSubscription(state, mbps);
    }
    return state.wire().isWorseThan(bestProperties)
        ? new LinkStateSubscription(state, Double.POSITIVE_INFINITY)
        : null;
  }

  /** Returns the subscription that covers this one and the {@code later} one to the same port. */
  public LinkStateSubscription renew(LinkStateSubscription later) {
    return new LinkStateSubscription(later.state, Math.min(minMbps, later.minMbps));
  }

  /** Returns whether the residual bandwidth has grown, to at least {@code minMbps}. */
  public boolean hasGainedBandwidth(LinkState current) {
    boolean gained =
        current.roomMbps() > state.roomMbps() + TOLERANCE_MBPS
            || current.loadMbps() < state.loadMbps() - TOLERANCE_MBPS;
    return gained && current.wire().up() && current.roomMbps() >= minMbps;
  }
}
