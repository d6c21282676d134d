package org.payrequire.agents.prediction;

import org.payrequire.forecast.ForecastMethod;
import org.payrequire.forecast.ForecastOptions;
import org.payrequire.forecast.Grid;
import org.payrequire.units.Seed;

/**
 * What all series of one predictor share.
 *
 * @param timeIndex the time index, with a row per slot
 * @param historyRowCount the number of rows that lie before the run
 */
record PredictorSettings(
    ForecastMethod method,
    ForecastOptions options,
    Grid timeIndex,
    int historyRowCount,
    Seed seed) {}
