package org.payrequire.control;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What the ingress router does with a customer's traffic: a policer drops the excess over a rate
 * limit, and a weighted next-hop group divides the rest among labels. A packet keeps its label, and
 * each router forwards it by its entry for that label.
 *
 * @param shares by label, the share of the traffic that gets it. They are positive and sum to 1
 * @param limitMbps the rate limit: infinite for none, and 0 to suspend the customer
 */
public record IngressPolicy(SortedMap<Integer, Double> shares, double limitMbps) {
  /** The label of a customer's traffic until a policy is set. */
  public static final int DEFAULT_LABEL = 0;

  public static final double UNLIMITED_MBPS = Double.POSITIVE_INFINITY;
  public static final IngressPolicy DEFAULT = of(Map.of(DEFAULT_LABEL, 1.0), UNLIMITED_MBPS);
  public static final IngressPolicy SUSPENDED = of(Map.of(DEFAULT_LABEL, 1.0), 0);

  /** Scales the weights in {@code shares} to a sum of 1, and omits those that are 0. */
  public IngressPolicy {
    double sum = shares.values().stream().mapToDouble(Double::doubleValue).sum();
    if (!(sum > 0 && Double.isFinite(sum)) || Collections.min(shares.values()) < 0) {
      throw new IllegalArgumentException(
          "weights must be finite, non-negative and not all 0, but were " + shares);
    }
    if (!(limitMbps >= 0)) {
      throw new IllegalArgumentException("limitMbps must be non-negative, but was " + limitMbps);
    }
    SortedMap<Integer, Double> normalized = new TreeMap<>(shares);
    normalized.replaceAll((label, weight) -> weight / sum);
    normalized.values().removeIf(share -> share == 0);
    shares = Collections.unmodifiableSortedMap(normalized);
  }

  /** Returns the policy that divides the traffic in proportion to {@code weights}, by label. */
  public static IngressPolicy of(Map<Integer, Double> weights, double limitMbps) {
    return new IngressPolicy(new TreeMap<>(weights), limitMbps);
  }

  public IngressPolicy withLimit(double newLimitMbps) {
    return new IngressPolicy(shares, newLimitMbps);
  }

  /** Returns the rate that gets {@code label} when the customer sends {@code demandMbps}. */
  public double computeRateMbps(int label, double demandMbps) {
    return Math.min(demandMbps, limitMbps) * shares.getOrDefault(label, 0.0);
  }
}
