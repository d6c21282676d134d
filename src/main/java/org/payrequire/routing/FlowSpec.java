package org.payrequire.routing;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.payrequire.traffic.Customer;
import org.payrequire.units.Grade;

/**
 * The flow that the network is asked to carry: its endpoints, grade, rate type and end time.
 *
 * @param variableRate whether the rate follows the customer's demand, instead of being constant
 * @param maxPaths how many paths may share the traffic
 */
public record FlowSpec(
    String customer,
    Site from,
    Site to,
    Grade grade,
    @JsonProperty("varying") boolean variableRate,
    long endNs,
    int maxPaths) {
  /** Returns the flow that {@code customer} asks for. */
  public static FlowSpec of(Customer customer, Atlas atlas) {
    return new FlowSpec(
        customer.name(),
        atlas.site(customer.from()),
        atlas.site(customer.to()),
        customer.grade(),
        !customer.load().isConstant(),
        customer.span().end().nanos(),
        customer.maxPaths());
  }

  /**
   * Returns the part of {@code mbps} that the customer is certain to send, which counts towards its
   * bandwidth: all of a constant rate, and none of a variable one.
   */
  public double getGuaranteedMbps(double mbps) {
    return variableRate ? 0 : mbps;
  }

  /** Returns this flow at a constant rate, on at most {@code newMaxPaths} paths. */
  public FlowSpec withConstantRate(int newMaxPaths) {
    return new FlowSpec(customer, from, to, grade, false, endNs, newMaxPaths);
  }

  public FlowSpec withGrade(Grade newGrade) {
    return new FlowSpec(customer, from, to, newGrade, variableRate, endNs, maxPaths);
  }
}
