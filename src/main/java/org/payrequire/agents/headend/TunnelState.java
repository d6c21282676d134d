package org.payrequire.agents.headend;

import org.payrequire.agents.Message.MoveAside;
import org.payrequire.routing.Reservation;

/**
 * What a head end is doing for a tunnel. {@link TunnelStateMachine} makes the transitions: from
 * {@link Idle} to a {@link Signaling} state when a path setup starts, and back when it ends.
 */
sealed interface TunnelState {
  /** No setup is in progress. The SLA is met, or {@link RetryScheduler} schedules a retry. */
  record Idle() implements TunnelState {}

  /** Its path is ready for a swap, and carries no traffic until that is committed. */
  record Standby() implements TunnelState {}

  /** A path setup is in progress. Any existing path carries the traffic until it succeeds. */
  sealed interface Signaling extends TunnelState {
    PathSetup setup();
  }

  /** Setting up the path of a contract that a trader wants to sell. */
  record Admitting(PathSetup setup) implements Signaling {}

  /** Replacing a path that violates the SLA, or resuming a suspended tunnel. */
  record Repairing(PathSetup setup) implements Signaling {}

  /** Reserving a path again, because {@link Tunnel#needsResignaling} is set. */
  record Resignaling(PathSetup setup) implements Signaling {}

  /** Leaving a port at its owner's {@code request}, which is answered when the setup ends. */
  record Rerouting(PathSetup setup, MoveAside request, Reservation oldReservation)
      implements Signaling {}

  /** Reserving more bandwidth as one step of {@code search}. */
  record Increasing(PathSetup setup, BandwidthSearch search) implements Signaling {}

  /** Setting up the standby path of {@code swap}. */
  record PreparingSwap(PathSetup setup, SwapParticipant.Swap swap) implements Signaling {}

  /** Leaving a link whose grade has fallen, before a further fall violates the SLA. */
  record AvoidingRisk(PathSetup setup) implements Signaling {}

  /** Retrying a forced reroute off {@link Tunnel#congestedPort} that has failed. */
  record LeavingCongestedPort(PathSetup setup) implements Signaling {}
}
