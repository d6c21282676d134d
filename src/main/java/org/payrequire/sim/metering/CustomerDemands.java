package org.payrequire.sim.metering;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.payrequire.control.IngressPolicy;
import org.payrequire.dataplane.DataPlane;
import org.payrequire.sim.network.SolveBatcher;
import org.payrequire.traffic.RateProfile;

/** Passes each active customer's rate to the data plane, and samples it for the routers. */
public final class CustomerDemands {
  private final List<CustomerSession> sessions;
  private final DataPlane dataPlane;
  private final SolveBatcher batcher;
  private final ServedShareHistogram histogram;

  /** By session. Each step reads all, and reading through the customer would miss the cache. */
  private final RateProfile[] rateProfiles;

  private final BitSet activeVarying = new BitSet();
  private final BitSet varyingSources = new BitSet();

  /** By session, the current demand and the last sampled one. With arrays, sampling is one copy. */
  private final double[] demandsMbps;

  private final double[] sampledMbps;

  /** By session, the ingress policy at the last sample, and the sessions that have another now. */
  private final IngressPolicy[] sampledPolicies;

  private final BitSet unsampledPolicies = new BitSet();
  private boolean hasUnsampledDemand;

  public CustomerDemands(
      CustomerSessions allSessions,
      DataPlane dataPlane,
      SolveBatcher batcher,
      ServedShareHistogram histogram) {
    this.histogram = histogram;
    this.dataPlane = dataPlane;
    this.batcher = batcher;
    sessions = allSessions.getAll();
    rateProfiles =
        sessions.stream().map(session -> session.customer.load()).toArray(RateProfile[]::new);
    demandsMbps = new double[sessions.size()];
    Arrays.fill(demandsMbps, Double.NaN);
    sampledMbps = demandsMbps.clone();
    sampledPolicies = new IngressPolicy[sessions.size()];
    Arrays.fill(sampledPolicies, IngressPolicy.DEFAULT);
  }

  void applyPolicy(CustomerSession session) {
    dataPlane.setRateLimit(session.index, session.policy.limitMbps());
    dataPlane.getForwardingTables().setLabelShares(session.index, session.policy.shares());
    unsampledPolicies.set(session.index);
  }

  void startDemand(CustomerSession session) {
    if (!rateProfiles[session.index].isConstant()) {
      activeVarying.set(session.index);
      varyingSources.set(session.customer.from());
    }
    updateRate(session.index, batcher.getNowNs());
  }

  void endDemand(CustomerSession session) {
    activeVarying.clear(session.index);
    meterDemand(session.meter, 0, batcher.getNowNs());
    demandsMbps[session.index] = Double.NaN;
    sampledMbps[session.index] = Double.NaN;
  }

  /** Sets the rate of every variable-rate session for the step that begins. */
  public void updateRates() {
    long nowNs = batcher.getNowNs();
    boolean hasChanged = false;
    for (int i = activeVarying.nextSetBit(0); i >= 0; i = activeVarying.nextSetBit(i + 1)) {
      hasChanged |= updateRate(i, nowNs);
    }
    if (hasChanged) {
      batcher.markChanged();
    }
  }

  private boolean updateRate(int index, long nowNs) {
    double mbps = rateProfiles[index].getRateMbps(nowNs);
    if (mbps == demandsMbps[index]) {
      return false;
    }
    demandsMbps[index] = mbps;
    hasUnsampledDemand |= activeVarying.get(index);
    meterDemand(sessions.get(index).meter, mbps, nowNs);
    dataPlane.setDemand(index, mbps);
    return true;
  }

  private void meterDemand(UsageMeter meter, double mbps, long nowNs) {
    histogram.demandMbps.addStep(nowNs, mbps - meter.demandMbps);
    meter.setDemand(mbps, nowNs);
  }

  /**
   * Samples the demands. If any has changed, adds to {@code routers} the sources of all
   * variable-rate sessions so far.
   */
  public void sampleDemands(BitSet routers) {
    unsampledPolicies.stream()
        .forEach(index -> sampledPolicies[index] = sessions.get(index).policy);
    unsampledPolicies.clear();
    if (hasUnsampledDemand) {
      hasUnsampledDemand = false;
      System.arraycopy(demandsMbps, 0, sampledMbps, 0, demandsMbps.length);
      routers.or(varyingSources);
    }
  }

  /** Returns a session's true demand now; NaN if it is not active. */
  double getDemandMbps(CustomerSession session) {
    return demandsMbps[session.index];
  }

  /** Returns a session's demand at the last sample; NaN if it was not active then, or has ended. */
  public double getSampledMbps(CustomerSession session) {
    return sampledMbps[session.index];
  }

  /** Returns the part of {@link #getSampledMbps} that passed the policer and got {@code label}. */
  public double getSampledMbps(CustomerSession session, int label) {
    return sampledPolicies[session.index].computeRateMbps(label, sampledMbps[session.index]);
  }
}
