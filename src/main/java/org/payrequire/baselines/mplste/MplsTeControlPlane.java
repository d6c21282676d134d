package org.payrequire.baselines.mplste;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.payrequire.agents.ServiceNames;
import org.payrequire.agents.deployment.PayAndRequireDeployer;
import org.payrequire.control.AgentDeployer;
import org.payrequire.control.ControlContext;
import org.payrequire.control.ControlPlane;
import org.payrequire.control.ControlPlaneProvider;
import org.payrequire.routing.Site;
import org.payrequire.traffic.Customer;

/** MPLS traffic engineering: each router signals LSPs for the customers that enter there. */
public final class MplsTeControlPlane implements ControlPlane, ControlPlaneProvider {
  @Override
  public String name() {
    return "mpls-te";
  }

  @Override
  public ControlPlane create() {
    return this;
  }

  @Override
  public void deployAgents(ControlContext context, AgentDeployer deployer) {
    var monitorDeployer = new PayAndRequireDeployer(this, context, deployer);
    monitorDeployer.deployMonitors();
    var domain = new TeDomain(context.atlas(), context.slaEvaluator());
    Map<Integer, List<Customer>> customersByRouter =
        context.customers().stream().collect(Collectors.groupingBy(Customer::from));
    for (Site site : context.atlas().sites()) {
      var state = new RsvpState(context.atlas().leaving(site));
      List<Customer> customers = customersByRouter.getOrDefault(site.index(), List.of());
      deployer.addAgent(
          ServiceNames.RECONFIG + "/" + site,
          site.index(),
          (post, router) ->
              new MplsTeAgent(
                  new TeRouter(post, monitorDeployer.getLocalRouter(router), domain, state),
                  customers));
    }
  }
}
