package org.payrequire.routing.allocation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.payrequire.routing.Atlas;
import org.payrequire.routing.HeadroomTable;
import org.payrequire.routing.LinkProperties;
import org.payrequire.routing.Port;

/**
 * The state of every port under an allocation, with an undo log. As an {@link AvailableBandwidth}
 * it gives the residual bandwidth.
 */
final class PortLoads implements AvailableBandwidth {
  private final List<PortLoad> ports;
  private final List<Change> undoLog = new ArrayList<>();

  /** Counts the changes of link properties. */
  int linkVersion;

  private record Change(AllocatedFlow flow, List<AllocatedPath> oldPaths) {}

  /** The state of one port. */
  static final class PortLoad {
    final Set<AllocatedFlow> flows = new LinkedHashSet<>();
    LinkProperties properties;
    HeadroomTable headroom;
    double backgroundMbps;
    double allocatedMbps;
    double variableMbps;

    /** Whether its router cannot be programmed, so that it takes no further traffic. */
    boolean isFrozen;

    private final int[] pathCountsByLevel = new int[HeadroomTable.LEVEL_COUNT];
    private int maxLevel;

    private PortLoad(Port port, Atlas atlas) {
      properties = port.wire();
      headroom = atlas.headroom(port, properties.capacityMbps());
    }

    /** Returns the rate that all flows together may have, if one of them needs {@code level}. */
    double getLimitMbps(int level) {
      return headroom.getLimitMbps(Math.max(level, maxLevel)) - backgroundMbps;
    }

    /** Returns the capacity that headroom {@code level} leaves unused. */
    double computeWithheldMbps(int level) {
      return headroom.getLimitMbps(0) - headroom.getLimitMbps(level);
    }

    double getExcessMbps() {
      return allocatedMbps - getLimitMbps(0);
    }

    boolean isUsable() {
      return properties.up() && !isFrozen;
    }

    private void addRate(AllocatedFlow flow, double mbps) {
      allocatedMbps += mbps;
      variableMbps += flow.spec.variableRate() ? mbps : 0;
    }

    private void countPath(int level, int increment) {
      pathCountsByLevel[level] += increment;
      maxLevel = Math.max(maxLevel, level);
      while (maxLevel > 0 && pathCountsByLevel[maxLevel] == 0) {
        maxLevel--;
      }
    }
  }

  PortLoads(Atlas atlas) {
    ports = atlas.ports().stream().map(port -> new PortLoad(port, atlas)).toList();
  }

  PortLoad getLoad(Port port) {
    return ports.get(port.index());
  }

  @Override
  public double getAvailableMbps(Port port, int level) {
    PortLoad load = getLoad(port);
    return load.isUsable() ? load.getLimitMbps(level) - load.allocatedMbps : 0;
  }

  /** Returns the flows on {@code port} that are not pinned, the highest rate there first. */
  List<AllocatedFlow> listMovableFlows(Port port) {
    return getLoad(port).flows.stream()
        .filter(flow -> !flow.isPinned)
        .map(flow -> Map.entry(flow, flow.computeRateMbps(port)))
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .map(Map.Entry::getKey)
        .toList();
  }

  void setPaths(AllocatedFlow flow, List<AllocatedPath> paths) {
    undoLog.add(new Change(flow, flow.paths));
    replacePaths(flow, paths);
  }

  /** Multiplies the rate of each of a flow's paths by {@code factor}. It cannot be undone. */
  void scalePaths(AllocatedFlow flow, double factor) {
    AllocatedPath[] paths = new AllocatedPath[flow.paths.size()];
    for (int i = 0; i < paths.length; i++) {
      AllocatedPath path = flow.paths.get(i);
      paths[i] = path.withRate(path.mbps() * factor);
      for (Port port : path.route()) {
        getLoad(port).addRate(flow, paths[i].mbps() - path.mbps());
      }
    }
    flow.paths = List.of(paths);
    flow.allocatedMbps *= factor;
  }

  /** Adds {@code path} to a flow, or its rate to the flow's path with the same route. */
  void addPath(AllocatedFlow flow, AllocatedPath path) {
    List<AllocatedPath> paths = new ArrayList<>(flow.paths);
    int index = paths.stream().map(AllocatedPath::route).toList().indexOf(path.route());
    if (index < 0) {
      paths.add(path);
    } else {
      paths.set(index, path.withRate(path.mbps() + paths.get(index).mbps()));
    }
    setPaths(flow, paths);
  }

  /** Takes up to {@code mbps} from a flow's paths over {@code port}, and drops emptied paths. */
  void reduceRate(AllocatedFlow flow, Port port, double mbps) {
    List<AllocatedPath> paths = new ArrayList<>();
    double remainingMbps = mbps;
    for (AllocatedPath path : flow.paths) {
      double reductionMbps = path.route().contains(port) ? Math.min(remainingMbps, path.mbps()) : 0;
      remainingMbps -= reductionMbps;
      if (path.mbps() - reductionMbps > AllocatedFlow.TOLERANCE_MBPS) {
        paths.add(path.withRate(path.mbps() - reductionMbps));
      }
    }
    setPaths(flow, paths);
  }

  /** Returns a position in the undo log, for {@link #rollBack}. */
  int createSavepoint() {
    return undoLog.size();
  }

  void rollBack(int savepoint) {
    while (undoLog.size() > savepoint) {
      Change change = undoLog.remove(undoLog.size() - 1);
      replacePaths(change.flow, change.oldPaths);
    }
  }

  /** Empties the undo log, and returns the flows that it had changes of. */
  Set<AllocatedFlow> commitChanges() {
    Set<AllocatedFlow> flows = new LinkedHashSet<>();
    undoLog.forEach(change -> flows.add(change.flow));
    undoLog.clear();
    return flows;
  }

  private void replacePaths(AllocatedFlow flow, List<AllocatedPath> paths) {
    for (AllocatedPath path : flow.paths) {
      for (Port port : path.route()) {
        PortLoad load = getLoad(port);
        load.addRate(flow, -path.mbps());
        load.countPath(path.level(), -1);
        load.flows.remove(flow);
      }
    }
    flow.paths = paths;
    flow.allocatedMbps = 0;
    for (AllocatedPath path : paths) {
      flow.allocatedMbps += path.mbps();
      for (Port port : path.route()) {
        PortLoad load = getLoad(port);
        load.addRate(flow, path.mbps());
        load.countPath(path.level(), 1);
        load.flows.add(flow);
      }
    }
  }
}
