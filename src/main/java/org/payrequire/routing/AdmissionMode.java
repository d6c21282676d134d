package org.payrequire.routing;

import com.fasterxml.jackson.annotation.JsonValue;

/** The admission test that each link applies to a reservation. */
public enum AdmissionMode {
  /** Admits only on a nearly idle link, so that a long detour displaces no other traffic. */
  IDLE("idle"),
  /** Admits only if a growth margin for variable-rate traffic remains. */
  WITH_GROWTH_MARGIN("roomy"),
  /** Admits if the residual bandwidth is sufficient. */
  AVAILABLE_BANDWIDTH("tight"),
  /** Reroutes other reservations to paths that meet their SLAs, if that is needed to admit. */
  REROUTE_OTHERS("negotiate"),
  /** Preempts reservations of lower grades, if that is needed to admit. */
  PREEMPT("preempt"),
  /** Admits a standby reservation if it fits in place of those that it replaces. */
  SWAP("swap"),
  /** Admits a new version of a reservation that is on the link already, whatever its grade now. */
  REFRESH("refresh");

  private final String storedName;

  AdmissionMode(String storedName) {
    this.storedName = storedName;
  }

  /** Returns whether a link without enough residual bandwidth may still admit the reservation. */
  public boolean canDisplaceOthers() {
    return this == REROUTE_OTHERS || this == PREEMPT || this == SWAP;
  }

  @JsonValue
  @Override
  public String toString() {
    return storedName;
  }
}
