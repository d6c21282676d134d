package org.payrequire.control;

import org.jspecify.annotations.Nullable;
import org.payrequire.forecast.TrafficLevels;
import org.payrequire.routing.Port;

/**
 * The traffic level that a control plane forecasts for the slot that has just begun. The simulator
 * scores it against the true demand at the end of that slot.
 *
 * @param customer the customer whose demand is forecast, or null
 * @param port the port whose background traffic is forecast if {@code customer} is null
 */
public record LevelForecast(
    @Nullable String customer, @Nullable Port port, TrafficLevels levels, int level) {}
