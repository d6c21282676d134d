package org.payrequire.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.payrequire.units.Time.MINUTE;
import static org.payrequire.units.Time.SECOND;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.payrequire.agents.linkstate.LinkGrader;
import org.payrequire.control.EstimateRecorder;
import org.payrequire.dataplane.DataPlane;
import org.payrequire.dataplane.factory.DataPlaneFactory;
import org.payrequire.market.ServiceContract;
import org.payrequire.platform.Address;
import org.payrequire.platform.Content;
import org.payrequire.platform.FakeAgentContext;
import org.payrequire.platform.Mail;
import org.payrequire.platform.Role;
import org.payrequire.quality.Grader;
import org.payrequire.quality.ReferenceQoeModel;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.FlowSpec;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.PathChoice;
import org.payrequire.routing.Port;
import org.payrequire.routing.Reservation;
import org.payrequire.routing.SlaEvaluator;
import org.payrequire.routing.path.TrafficEngineeringDatabase;
import org.payrequire.scenario.reader.ScenarioLoader;
import org.payrequire.topology.Topology;
import org.payrequire.units.Grade;
import org.payrequire.units.Measures;
import org.payrequire.units.Time;

/**
 * Hosts one component under test on a {@link FakeRouter} with a {@link FakeAgentContext}. The
 * network is a triangle of 100 Mbit/s links: A to B directly, or over C. All contracts are from A
 * to B.
 */
public abstract class AgentTestBase {
  protected static final long END_NS = Time.HOUR;
  protected static final LinkProperties DOWN = new LinkProperties(false, 100, 5, 0);

  private static final String TRIANGLE =
      """
      link_defaults: {capacity: 100 Mbit/s, delay: 5 ms}
      topology: {links: [{from: A, to: B}, {from: A, to: C}, {from: C, to: B}]}
      """;

  protected final Atlas atlas = createAtlas();
  protected final Port portAb = atlas.port("A>B");
  protected final Port portAc = atlas.port("A>C");
  protected final Port portCb = atlas.port("C>B");
  protected final List<Port> direct = List.of(portAb);
  protected final List<Port> detour = List.of(portAc, portCb);
  protected final FakeAgentContext context;
  protected final FakeRouter fakeRouter;
  protected final LocalRouter router;
  protected final TrafficEngineeringDatabase ted;
  protected final Briefing config = createConfig(true, false);

  /** The agent to which a part under test belongs. */
  protected final AgentComponent owner;

  protected AgentTestBase() {
    this("reconfig/A");
  }

  /** Hosts the agent named {@code service/router}. Every router has an agent of each service. */
  protected AgentTestBase(String agentName) {
    List<Address> agents = new ArrayList<>();
    for (String service : List.of("monitor", "reconfig", "customer", "trader", "predictor")) {
      atlas
          .sites()
          .forEach(
              site ->
                  agents.add(
                      new Address(service + "/" + site, service, site.index(), agents.size())));
    }
    context = new FakeAgentContext(agentName, agents);
    fakeRouter = new FakeRouter(atlas.site(context.self().router()));
    router = new LocalRouter(fakeRouter, new DiscardingRecorder());
    owner = new AgentComponent(context, router, config) {};
    ted = owner.ted;
  }

  private static Atlas createAtlas() {
    Topology topology = ScenarioLoader.parse(TRIANGLE, Path.of("."), List.of()).topology();
    DataPlane dataPlane = DataPlaneFactory.create(topology, 1000, List.of());
    return new Atlas(dataPlane.getNetworkState(), 1000, dataPlane.getQueueModel());
  }

  protected final Briefing createConfig(boolean adapts, boolean tradersQueryLinkState) {
    Grader grader = new ReferenceQoeModel();
    PathChoice hopCount = new PathChoice.FewestHops();
    return new Briefing(
        atlas,
        grader,
        grader,
        new SlaEvaluator(atlas, grader),
        hopCount,
        10 * SECOND,
        5 * MINUTE,
        10 * SECOND,
        0.02,
        adapts,
        tradersQueryLinkState);
  }

  protected final Address findAgent(String name) {
    return context.directory().findByName(name);
  }

  /** Records that a trader has sold a customer's contract. */
  protected final void markSold(String customer) {
    router.recordSale(customer);
  }

  protected final FlowSpec createFlowSpec(String customer, int grade, boolean variableRate) {
    return new FlowSpec(
        customer, atlas.site("A"), atlas.site("B"), Grade.of(grade), variableRate, END_NS, 1);
  }

  protected static ServiceContract createContract(FlowSpec flowSpec, double mbps) {
    return new ServiceContract(
        flowSpec, mbps, 0, "trader/A", BigDecimal.TEN, BigDecimal.ONE, BigDecimal.ZERO, null);
  }

  /** Returns a constant-rate reservation whose version is the current time. */
  protected final Reservation createReservation(
      String customer, int grade, double mbps, List<Port> route) {
    FlowSpec flowSpec = createFlowSpec(customer, grade, false);
    int level =
        config.slaEvaluator().findMinLevel(route, Port::wire, mbps, flowSpec.grade(), false);
    return new Reservation(flowSpec, route, context.nowNs(), flowSpec.grade(), level, mbps);
  }

  /** Returns the state of a port whose contracts leave {@code residualMbps}. */
  protected static LinkState createState(Port port, double residualMbps) {
    return new LinkState(port, port.wire(), 100 - residualMbps, residualMbps, 0, 0, Grade.FIVE);
  }

  /** Returns the advertisement of a port's new {@code properties}. */
  protected final Message.LinkChange createChange(Port port, LinkProperties properties) {
    return new LinkGrader(owner).gradeLink(port, properties);
  }

  protected final void deliverMessage(Role agent, String sender, Content content) {
    agent.receive(new Mail(1, findAgent(sender), context.self(), Mail.NO_CAUSE, content));
  }

  /** Removes and returns the contents of the sent messages of one type. */
  protected final <T extends Content> List<T> takeAll(Class<T> type) {
    return context.takeMessages(type).stream()
        .map(message -> type.cast(message.content()))
        .toList();
  }

  /** Asserts that one message of a type was sent, to {@code receiver}, and removes it. */
  protected final <T extends Content> T takeOnly(Class<T> type, String receiver) {
    List<Mail> messages = context.takeMessages(type);
    assertThat(messages).extracting(message -> message.to().name()).containsExactly(receiver);
    return type.cast(messages.get(0).content());
  }

  /** Removes the sent messages of one type, and returns their receivers' names. */
  protected final List<String> takeReceivers(Class<? extends Content> type) {
    return context.takeMessages(type).stream().map(message -> message.to().name()).toList();
  }

  private static final class DiscardingRecorder implements EstimateRecorder {
    @Override
    public void recordPortEstimate(Port port, Measures measures, Grade grade) {}

    @Override
    public void recordForecast(ForecastOutcome outcome) {}
  }
}
