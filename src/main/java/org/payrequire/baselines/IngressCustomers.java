package org.payrequire.baselines;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.payrequire.control.RouterInterface;
import org.payrequire.traffic.Customer;

/** What the agent of an ingress router may know of the customers that enter the network there. */
public final class IngressCustomers {
  private IngressCustomers() {}

  /** Returns the customers that have not ended, by their start or by {@code nowNs} if later. */
  public static SortedMap<Long, List<Customer>> groupByArrival(
      List<Customer> customers, long nowNs) {
    return customers.stream()
        .filter(customer -> customer.span().end().nanos() > nowNs)
        .collect(
            Collectors.groupingBy(
                customer -> Math.max(nowNs, customer.span().start().nanos()),
                TreeMap::new,
                Collectors.toList()));
  }

  /** Returns a customer's last measured rate, or before any measurement its rate at its start. */
  public static double readDemandMbps(Customer customer, RouterInterface router) {
    double measuredMbps = router.getDemandMbps(customer.name());
    return Double.isNaN(measuredMbps)
        ? customer.load().getRateMbps(customer.span().start().nanos())
        : measuredMbps;
  }
}
