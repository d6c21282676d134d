package org.payrequire.control;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.payrequire.delay.DelayForecaster;
import org.payrequire.forecast.ForecastMethod;
import org.payrequire.forecast.ForecastOptions;
import org.payrequire.market.Ledger;
import org.payrequire.market.MarketConfig;
import org.payrequire.market.Pricing;
import org.payrequire.quality.Grader;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.PathChoice;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.traffic.Customer;

/**
 * The configuration and services that a run gives its control plane.
 *
 * @param atlas the topology at the start of the run
 * @param customers the customers, for the agents that buy on their behalf
 * @param grader the model with which agents predict a grade from measures
 * @param delayForecaster predicts a link's delay from its radio counters; null without a model
 * @param linkGrader computes the link grades that monitors advertise
 * @param slaEvaluator applies {@code grader} to paths
 * @param ledger the accounts that all traders share
 * @param history builds the traffic samples from before the run
 * @param levelRecorder takes the level forecasts that the run's TLPQ scores
 * @param stepNs the interval between calls of {@link Role#stepEnded}
 * @param slotNs the sampling interval of forecast series
 * @param monitorIntervalNs the time from a change of load until it is measured
 * @param noise the relative standard error of a measurement
 */
public record ControlContext(
    Atlas atlas,
    List<Customer> customers,
    MarketConfig market,
    Grader grader,
    Grader linkGrader,
    SlaEvaluator slaEvaluator,
    PathChoice pathChoice,
    Pricing pricing,
    ForecastMethod forecastMethod,
    @Nullable DelayForecaster delayForecaster,
    ForecastOptions forecastOptions,
    Ledger ledger,
    Supplier<TrafficHistory> history,
    EstimateRecorder estimateRecorder,
    Consumer<LevelForecast> levelRecorder,
    long stepNs,
    long slotNs,
    long monitorIntervalNs,
    double noise) {}
