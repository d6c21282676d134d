package org.payrequire.agents;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One variable-rate customer's entry in a telemetry report.
 *
 * @param routes the customer's routes; null if they are unchanged since the last report
 * @param limitMbps its rate limit or ceiling; null if it has none
 */
public record CustomerRateSample(
    String customer,
    double mbps,
    @Nullable List<RouteShare> routes,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double limitMbps) {
  /** Returns whether its demand exceeds its rate limit. */
  @JsonIgnore
  public boolean isLimited() {
    return limitMbps != null && mbps > limitMbps;
  }
}
