package org.payrequire.sim.network;

import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import org.payrequire.control.RouterInterface.PortCounters;
import org.payrequire.control.RouterInterface.PortSample;
import org.payrequire.dataplane.DataPlane;
import org.payrequire.delay.CounterSeries;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.Port;
import org.payrequire.scenario.Scenario;
import org.payrequire.topology.Link;
import org.payrequire.topology.LteCell;
import org.payrequire.topology.PortIndices;
import org.payrequire.units.Measures;
import org.payrequire.units.Seed;

/** The routers' detected link states, port counters and noisy measurements of changed ports. */
public final class PortTelemetry {
  private static final double MIN_RELATIVE_CHANGE = 0.01;
  private static final double SQRT_3 = Math.sqrt(3);

  /** The samples to take after a change of delay or loss, so that a noise filter converges. */
  private static final int SAMPLES_PER_QUALITY_CHANGE = 20;

  private final DataPlane dataPlane;
  private final double noise;
  private final int firstBackgroundFlow;
  private final Seed[] seeds;
  private final PortCounters[] counters;

  /** By port, how many more samples of a quality change are due. */
  private final Map<Integer, Integer> pendingSamples = new TreeMap<>();

  /** By port, the row of radio counters that the current step began with. */
  private final Map<Integer, Map<String, String>> radioCounters = new HashMap<>();

  private BitSet detectedDown = new BitSet();
  private BitSet measuredPorts = new BitSet();

  public PortTelemetry(Scenario scenario, Atlas atlas, DataPlane dataPlane) {
    this.dataPlane = dataPlane;
    noise = scenario.control().noise();
    firstBackgroundFlow = scenario.customers().size();
    List<Port> ports = atlas.ports();
    // The names of parallel ports follow the declaration order, which must not affect a run.
    Map<String, Integer> parallelPortCounts = new HashMap<>();
    Seed seed = scenario.seed().named("noise");
    seeds = new Seed[ports.size()];
    for (Port port : ports) {
      String ends = port.from() + ">" + port.to();
      seeds[port.index()] =
          seed.named(ends).numbered(parallelPortCounts.merge(ends, 1, Integer::sum));
    }
    counters = new PortCounters[ports.size()];
    Arrays.fill(counters, new PortCounters(0, 0, 0, 0));
    updateRadioCounters(scenario.linkSeries().counters(), scenario.start(), port -> {});
  }

  /** Reads the counters of the ports changed since the last call. The network must be solved. */
  public void sampleChangedPorts(long nowNs) {
    measuredPorts = dataPlane.takeUpdatedPorts();
    if (nowNs == 0) {
      measuredPorts.set(0, counters.length);
    }
    pendingSamples.keySet().forEach(measuredPorts::set);
    pendingSamples.replaceAll((port, samples) -> samples - 1);
    pendingSamples.values().removeIf(samples -> samples == 0);
    measuredPorts.stream().forEach(port -> readCounters(port, nowNs));
  }

  private void readCounters(int port, long nowNs) {
    double mbps =
        firstBackgroundFlow < dataPlane.getFlowCount()
            ? dataPlane.getOfferedMbps(port, firstBackgroundFlow)
            : 0;
    PortCounters previous = counters[port];
    boolean hasChanged =
        nowNs > 0 && Math.abs(mbps - previous.backgroundMbps()) > MIN_RELATIVE_CHANGE * mbps;
    LteCell cell = dataPlane.getNetworkState().getDirection(port).cell();
    int changeCount = previous.backgroundChangeCount() + (hasChanged ? 1 : 0);
    counters[port] = new PortCounters(nowNs, mbps, changeCount, cell == null ? 0 : cell.users());
  }

  public PortCounters getCounters(int port) {
    return counters[port];
  }

  /** Samples the radio counters at {@code now}, and passes {@code onChange} each changed port. */
  public void updateRadioCounters(
      Map<Integer, CounterSeries> seriesByPort, Instant now, IntConsumer onChange) {
    seriesByPort.forEach(
        (port, series) -> {
          Map<String, String> row = series.getCounters(now);
          if (!row.equals(radioCounters.put(port, row))) {
            onChange.accept(port);
          }
        });
  }

  public Map<String, String> getRadioCounters(int port) {
    return radioCounters.getOrDefault(port, Map.of());
  }

  /** Records that a link's parameters were set. */
  public void recordLinkChange(int link) {
    recordPortChange(PortIndices.getForwardPort(link));
    recordPortChange(PortIndices.getReversePort(link));
  }

  public void recordPortChange(int port) {
    pendingSamples.put(port, SAMPLES_PER_QUALITY_CHANGE);
  }

  public boolean hasPendingSamples() {
    return !pendingSamples.isEmpty();
  }

  /** Detects that exactly {@code downPorts} are down. Ports that change count as measured. */
  public void detectLinkStates(BitSet downPorts) {
    measuredPorts = detectedDown;
    measuredPorts.xor(downPorts);
    detectedDown = downPorts;
  }

  public boolean isDetectedUp(int port) {
    return !detectedDown.get(port);
  }

  /** Returns the ports of the latest sample or detection. */
  public BitSet getMeasuredPorts() {
    return measuredPorts;
  }

  public PortSample samplePort(int port) {
    SplittableRandom random = seeds[port].numbered(counters[port].timeNs()).random();
    Link link = dataPlane.getNetworkState().getDirection(port);
    Measures exact = dataPlane.getPortMeasures(port);
    double delayMs = addMeasurementNoise(link.getFixedDelayMs(), random);
    double loss = Math.min(1, addMeasurementNoise(link.loss(), random));
    return new PortSample(
        new LinkProperties(isDetectedUp(port), link.capacity().mbps(), delayMs, loss),
        new Measures(
            addMeasurementNoise(exact.delayMs(), random),
            addMeasurementNoise(exact.bandwidthMbps(), random),
            Math.min(1, addMeasurementNoise(exact.loss(), random)),
            addMeasurementNoise(exact.jitterMs(), random)),
        dataPlane.getOfferedMbps(port));
  }

  /**
   * Adds a relative error that is a sum of four uniform variates: nearly normal, but within 3.5
   * standard deviations.
   */
  private double addMeasurementNoise(double value, SplittableRandom random) {
    long bits = random.nextLong();
    long sum = (bits & 0xffff) + (bits >>> 16 & 0xffff) + (bits >>> 32 & 0xffff) + (bits >>> 48);
    return Math.max(0, value * (1 + noise * SQRT_3 * (sum / 65535.0 - 2)));
  }
}
