package org.payrequire.agents;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;
import org.payrequire.routing.Port;

/**
 * One port's entry in a telemetry report. It excludes variable-rate customers.
 *
 * @param backgroundMbps the traffic without a contract
 * @param constantRateMbps the sum of the constant-rate reservations
 * @param cellUsers the user count if the link is a cell, and otherwise 0
 * @param limitMbps the load up to which all SLAs on the port are safe; null if it has no
 *     variable-rate customer, only one reservation, or SLAs that tolerate an overload
 */
public record PortLoadSample(
    Port port,
    double backgroundMbps,
    @JsonProperty("steady_mbps") double constantRateMbps,
    @JsonProperty("users") double cellUsers,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double limitMbps) {}
