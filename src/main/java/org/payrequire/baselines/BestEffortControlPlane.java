package org.payrequire.baselines;

import org.payrequire.topology.path.Igp;

/** An idealised reference: it admits every customer on its least-delay path, and only monitors. */
public final class BestEffortControlPlane extends IgpControlPlane {
  @Override
  public String name() {
    return "best-effort";
  }

  @Override
  public Igp getIgp() {
    return Igp.LEAST_DELAY;
  }

  @Override
  public boolean convergesInstantly() {
    return true;
  }
}
