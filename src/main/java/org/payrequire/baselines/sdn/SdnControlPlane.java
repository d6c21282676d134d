package org.payrequire.baselines.sdn;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.payrequire.agents.ServiceNames;
import org.payrequire.agents.deployment.PayAndRequireDeployer;
import org.payrequire.control.AgentDeployer;
import org.payrequire.control.ControlContext;
import org.payrequire.control.ControlPlane;
import org.payrequire.control.ControlPlaneProvider;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.Site;
import org.payrequire.traffic.Customer;

/** Centralized traffic engineering after B4 and SWAN: a controller, and an agent on each router. */
public final class SdnControlPlane implements ControlPlane, ControlPlaneProvider {
  static final String CONTROLLER = "controller";

  @Override
  public String name() {
    return "sdn";
  }

  @Override
  public ControlPlane create() {
    return this;
  }

  @Override
  public void deployAgents(ControlContext context, AgentDeployer deployer) {
    Atlas atlas = context.atlas();
    var monitorDeployer = new PayAndRequireDeployer(this, context, deployer);
    monitorDeployer.deployMonitors();
    Map<Integer, List<Customer>> customersByIngress =
        context.customers().stream().collect(Collectors.groupingBy(Customer::from));
    for (Site site : atlas.sites()) {
      List<Customer> customers = customersByIngress.getOrDefault(site.index(), List.of());
      SwitchTables tables = new SwitchTables();
      deployer.addAgent(
          ServiceNames.RECONFIG + "/" + site,
          site.index(),
          (post, router) ->
              new SwitchAgent(
                  post, monitorDeployer.getLocalRouter(router), atlas, customers, tables));
    }

    deployer.addAgent(
        CONTROLLER,
        context.market().getHomeRouter(),
        (post, router) -> new ControllerAgent(post, router, atlas, context.slaEvaluator()));
  }
}
