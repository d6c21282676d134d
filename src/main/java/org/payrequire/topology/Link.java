package org.payrequire.topology;

import org.jspecify.annotations.Nullable;
import org.payrequire.units.Bitrate;
import org.payrequire.units.Time;

/**
 * A full-duplex link between two routers, given by index. Each direction has its own capacity and
 * queue. The components describe the direction from {@code from} to {@code to}, and the opposite
 * one too unless there is a {@code reverse}.
 *
 * @param delay of propagation, one way
 * @param loss the fraction of packets that are lost on the wire, whatever the load
 * @param weight the IGP metric; null if the topology gives none
 * @param scheduler null if the topology gives none; {@link #getScheduler} applies the default
 * @param tables the delay series and counters; with a series, {@code delay} is its current value
 * @param reverse the direction from {@code to} to {@code from}; null if it does not differ
 */
public record Link(
    int from,
    int to,
    Bitrate capacity,
    Time delay,
    BufferSize buffer,
    double loss,
    @Nullable LteCell cell,
    @Nullable Double weight,
    @Nullable Scheduler scheduler,
    LinkTables tables,
    @Nullable Link reverse) {

  /** Orients {@code reverse}, and drops it if it equals the forward direction. */
  public Link {
    if (reverse != null) {
      Link forward =
          new Link(from, to, capacity, delay, buffer, loss, cell, weight, scheduler, tables, null);
      boolean isSymmetric = reverse.copyDirection(from, to, null).equals(forward);
      reverse = isSymmetric ? null : reverse.copyDirection(to, from, null);
    }
  }

  /** Creates a link without tables. */
  public Link(
      int from,
      int to,
      Bitrate capacity,
      Time delay,
      BufferSize buffer,
      double loss,
      @Nullable LteCell cell,
      @Nullable Double weight,
      @Nullable Scheduler scheduler,
      @Nullable Link reverse) {
    this(
        from, to, capacity, delay, buffer, loss, cell, weight, scheduler, LinkTables.NONE, reverse);
  }

  /** Creates a symmetric FIFO link without an IGP metric. */
  public Link(
      int from,
      int to,
      Bitrate capacity,
      Time delay,
      BufferSize buffer,
      double loss,
      @Nullable LteCell cell) {
    this(from, to, capacity, delay, buffer, loss, cell, null, null, null);
  }

  private Link copyDirection(int newFrom, int newTo, @Nullable Link newReverse) {
    return new Link(
        newFrom, newTo, capacity, delay, buffer, loss, cell, weight, scheduler, tables, newReverse);
  }

  /** Returns the direction from {@code to} to {@code from} alone. */
  public Link getBackward() {
    return reverse == null ? copyDirection(to, from, null) : reverse;
  }

  /** Returns the direction of one of this link's ports: forward for the even one. */
  public Link getDirection(int port) {
    if (!PortIndices.isForward(port)) {
      return getBackward();
    }
    return reverse == null ? this : copyDirection(from, to, null);
  }

  /** Returns this link with {@code backward} as its direction from {@code to} to {@code from}. */
  public Link withBackward(Link backward) {
    return copyDirection(from, to, backward);
  }

  /** Returns the same link, listed from its other end. */
  public Link swapEnds() {
    return getBackward().withBackward(this);
  }

  /** Returns the load-independent delay: propagation plus the radio delay of an LTE cell. */
  public double getFixedDelayMs() {
    return delay.millis() + (cell == null ? 0 : LteCell.computeDelayMs(cell.users()));
  }

  /** Returns the same link between two other routers. */
  public Link withEnds(int newFrom, int newTo) {
    return copyDirection(newFrom, newTo, reverse);
  }

  public Scheduler getScheduler() {
    return scheduler == null ? Scheduler.FIFO : scheduler;
  }

  /** Returns the same link with {@code newScheduler} in both directions. */
  public Link withScheduler(Scheduler newScheduler) {
    Link backward = reverse == null ? null : reverse.withScheduler(newScheduler);
    return new Link(
        from, to, capacity, delay, buffer, loss, cell, weight, newScheduler, tables, backward);
  }

  public Link withDelay(Time newDelay) {
    return new Link(
        from, to, capacity, newDelay, buffer, loss, cell, weight, scheduler, tables, reverse);
  }

  /** Returns the same link across an LTE cell with this number of users. */
  public Link withCellUsers(double users) {
    return new Link(
        from,
        to,
        capacity,
        delay,
        buffer,
        loss,
        new LteCell(users, null),
        weight,
        scheduler,
        tables,
        reverse);
  }
}
