package org.payrequire.agents.signaling;

import java.util.List;
import org.payrequire.agents.AgentComponent;
import org.payrequire.agents.Briefing;
import org.payrequire.agents.DelayMessage;
import org.payrequire.agents.LocalRouter;
import org.payrequire.agents.Message;
import org.payrequire.agents.Message.Room;
import org.payrequire.agents.Notification;
import org.payrequire.agents.Notification.MoveOffer;
import org.payrequire.agents.Notification.RerouteOpportunity;
import org.payrequire.agents.RateCeilings;
import org.payrequire.agents.SwapMessage;
import org.payrequire.agents.congestion.CongestionController;
import org.payrequire.agents.headend.HeadEnd;
import org.payrequire.agents.linkstate.LinkStatePublisher;
import org.payrequire.agents.linkstate.ReservationTable;
import org.payrequire.platform.Address;
import org.payrequire.platform.Content;
import org.payrequire.platform.Mail;
import org.payrequire.platform.Post;
import org.payrequire.platform.Role;
import org.payrequire.routing.LinkState;
import org.payrequire.routing.Port;
import org.payrequire.routing.path.LinkStateSubscription;

/**
 * Computes, reserves and repairs paths, and is the only writer of its router's forwarding table. It
 * dispatches each message to one of its parts: the {@link HeadEnd} of the tunnels that start here,
 * the {@link ReservationHandler} of the reservations that cross this router, and the {@link
 * CongestionController} of its ports.
 */
public final class ReconfigurationAgent extends AgentComponent implements Role {
  private final LinkStatePublisher publisher = new LinkStatePublisher(this, this::getLinkState);
  private final ReservationTable table = new ReservationTable(this, publisher::scheduleCheck);
  private final CongestionController congestion = new CongestionController(this, table);
  private final ReservationHandler reservationHandler =
      new ReservationHandler(this, table, congestion, publisher, this::handleReservationReply);
  private final HeadEnd headEnd = new HeadEnd(this, table, reservationHandler::handleReserve);

  public ReconfigurationAgent(Post context, LocalRouter router, Briefing config) {
    super(context, router, config);
  }

  @Override
  public void start() {
    table.recoverEntries();
    headEnd.recoverTunnels();
    if (context.nowNs() > 0) {
      publisher.announceRestart();
      topology.leaving(routerId).forEach(congestion::checkPort);
    }
  }

  @Override
  public void routerMeasured() {
    publisher.checkMeasuredPorts();
    headEnd.updateDemands();
  }

  private LinkState getLinkState(Port port) {
    return table.getLinkState(port);
  }

  private void handleReservationReply(Message.ReservationMessage reply) {
    headEnd.handleReservationReply(reply);
  }

  @Override
  public void receive(Mail message) {
    Content content = message.content();
    if (content instanceof Message.Reserve reserve) {
      reservationHandler.handleReserve(reserve);
    } else if (content instanceof Message.Confirm confirm) {
      reservationHandler.handleConfirm(confirm);
    } else if (content instanceof Message.Refusal refusal) {
      reservationHandler.handleRefusal(refusal);
    } else if (content instanceof Message.Provision provision) {
      headEnd.handleProvision(provision);
    } else if (content instanceof Message.Sold sold) {
      reliableSender.acknowledge(message);
      headEnd.handleSale(sold.customer());
    } else if (content instanceof Message.Release release) {
      release.rules().forEach(entry -> table.removeEntry(entry.getTunnelId(), entry.version()));
      reliableSender.acknowledge(message);
    } else if (content instanceof Message.Receipt receipt) {
      reliableSender.handleAck(receipt);
    } else if (content instanceof Message.MoveAside request) {
      headEnd.handleRerouteRequest(request);
    } else if (content instanceof Message.Moved moved) {
      table.removeEntry(moved.getTunnelId(), moved.version());
      congestion.handleRerouteReply(moved.conversation(), moved.getTunnelId(), true);
    } else if (content instanceof Message.Reduced reduced) {
      table.reduceEntry(reduced);
      congestion.handleRerouteReply(reduced.conversation(), reduced.getTunnelId(), true);
    } else if (content instanceof Message.Stays stays) {
      congestion.handleRerouteReply(stays.conversation(), stays.getTunnelId(), false);
    } else if (content instanceof Message.Alarm alarm) {
      reliableSender.acknowledge(message);
      congestion.checkPort(alarm.port());
    } else if (content instanceof Message.Outlook forecast) {
      congestion.handleForecast(forecast);
    } else if (content instanceof DelayMessage.DelayOutlook forecast) {
      congestion.handleDelayForecast(forecast);
    } else if (content instanceof RateCeilings ceilings) {
      headEnd.handleCeilings(ceilings);
    } else if (content instanceof Message.LinkChange change) {
      reliableSender.acknowledge(message);
      headEnd.handleLinkChange(change);
    } else if (content instanceof Message.Survey query) {
      sendLinkStates(message.from(), query.conversation(), query.ports());
    } else if (content instanceof Room reply) {
      congestion.receiveLinkStateReply(reply);
    } else if (content instanceof Notification.ClearanceRequest request) {
      congestion.rerouteForAuction(
          request,
          () -> sendLinkStates(message.from(), request.conversation(), List.of(request.port())));
    } else if (content instanceof SwapMessage) {
      receiveSwapMessage(message);
    } else if (content instanceof Notification notification) {
      reliableSender.acknowledge(message);
      receiveNotification(message.from(), notification);
    }
  }

  private void receiveSwapMessage(Mail message) {
    if (message.content() instanceof SwapMessage.TunnelQuery query) {
      List<LinkState> links = topology.leaving(routerId).stream().map(this::getLinkState).toList();
      context.send(
          message.from(),
          new SwapMessage.TunnelReport(query.conversation(), links, headEnd.listSwappable()));
    } else if (message.content() instanceof SwapMessage.SwapRequest request) {
      headEnd.handleSwapRequest(message.from(), request);
    } else if (message.content() instanceof SwapMessage.SwapCommit commit) {
      reliableSender.acknowledge(message);
      headEnd.handleSwapCommit(commit);
    }
  }

  private void sendLinkStates(Address receiver, String conversation, List<Port> ports) {
    context.send(receiver, new Room(conversation, ports.stream().map(this::getLinkState).toList()));
  }

  private void receiveNotification(Address sender, Notification notification) {
    if (notification instanceof Notification.LinkUpdate update) {
      headEnd.handleLinkUpdate(update);
    } else if (notification instanceof MoveOffer offer && congestion.acceptRerouteOffer(offer)) {
      publisher.announceOpportunity(new RerouteOpportunity(offer.conversation(), offer.port()));
    } else if (notification instanceof RerouteOpportunity opportunity) {
      headEnd.handleRerouteOpportunity(opportunity.port());
    } else if (notification instanceof Notification.DemandNotice notice) {
      headEnd.handleDemandNotice(sender, notice.state());
    } else if (notification instanceof Notification.Subscribe subscribe) {
      for (LinkState state : subscribe.links()) {
        publisher.addSubscription(sender, new LinkStateSubscription(state, 0));
      }
    }
  }
}
