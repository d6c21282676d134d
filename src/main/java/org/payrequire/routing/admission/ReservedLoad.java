package org.payrequire.routing.admission;

import org.payrequire.routing.Reservation;

/**
 * One reservation's load on a port.
 *
 * @param measuredMbps the most recently measured rate
 * @param peakMbps the maximum rate measured or forecast for this slot and the next
 * @param surgeMbps the margin from {@code peakMbps} up to the forecast traffic level
 */
public record ReservedLoad(
    Reservation reservation, double measuredMbps, double peakMbps, double surgeMbps) {
  /** Returns a load without a forecast or a surge margin. */
  public static ReservedLoad of(Reservation reservation, double mbps) {
    return new ReservedLoad(reservation, mbps, mbps, 0);
  }
}
