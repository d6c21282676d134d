package org.payrequire.baselines;

import org.payrequire.agents.deployment.PayAndRequireDeployer;
import org.payrequire.control.AgentDeployer;
import org.payrequire.control.ControlContext;
import org.payrequire.control.ControlPlane;
import org.payrequire.control.ControlPlaneProvider;

/**
 * A control plane that admits every customer and installs no entry, so that all traffic follows the
 * IGP. Only the monitors run.
 */
public abstract class IgpControlPlane implements ControlPlane, ControlPlaneProvider {
  @Override
  public final ControlPlane create() {
    return this;
  }

  @Override
  public final void deployAgents(ControlContext context, AgentDeployer deployer) {
    new PayAndRequireDeployer(this, context, deployer).deployMonitors();
  }

  @Override
  public final boolean hasAdmissionControl() {
    return false;
  }
}
