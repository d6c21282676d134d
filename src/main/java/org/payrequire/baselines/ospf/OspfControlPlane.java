package org.payrequire.baselines.ospf;

import org.payrequire.baselines.IgpControlPlane;

/**
 * Routes all traffic by equal-cost multipath, which reconverges after {@code control.detection} and
 * {@code control.convergence}.
 */
public class OspfControlPlane extends IgpControlPlane {
  @Override
  public String name() {
    return "ospf";
  }
}
