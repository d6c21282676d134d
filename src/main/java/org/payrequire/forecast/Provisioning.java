package org.payrequire.forecast;

import org.payrequire.io.EnumNames;

/** The rate that the agents provision for a forecast demand. */
public enum Provisioning {
  /** The upper bound of the traffic level with the highest expected TLPQ. */
  LEVEL,
  /** The point forecast, without any margin for its error. */
  POINT;

  /** Returns the spelling in a scenario. */
  @Override
  public String toString() {
    return EnumNames.format(this);
  }
}
