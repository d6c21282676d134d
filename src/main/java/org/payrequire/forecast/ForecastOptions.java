package org.payrequire.forecast;

/**
 * How a run uses its forecasting method.
 *
 * @param featureSet the {@link Task#featureSet} of the method
 * @param provisioning the rate that is provisioned for a forecast
 */
public record ForecastOptions(int featureSet, Provisioning provisioning) {}
