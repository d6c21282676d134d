package org.payrequire.agents;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * The forecast of one demand.
 *
 * @param currentSlotMbps the rate in the slot that has just begun
 * @param peakMbps the maximum rate in that slot and the next, rounded up to its traffic level after
 *     a rise to that level
 * @param surgeMbps the margin from that rate up to the forecast traffic level of the current slot
 */
public record DemandForecast(
    @JsonProperty("due_mbps") double currentSlotMbps,
    @JsonProperty("soon_mbps") double peakMbps,
    double surgeMbps) {
  /** Returns the forecast of a demand that stays at {@code mbps}. */
  public static DemandForecast ofConstant(double mbps) {
    return new DemandForecast(mbps, mbps, 0);
  }
}
