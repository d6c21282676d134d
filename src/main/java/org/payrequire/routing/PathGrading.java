package org.payrequire.routing;

import org.payrequire.io.EnumNames;

/** How a path's grade follows from its links. */
public enum PathGrading {
  /** The grade of the path's composed measures, in which delays add and losses compound. */
  COMPOSED,
  /** The lowest of its links' grades. */
  WEAKEST_LINK;

  /** Returns the spelling in a scenario, such as {@code weakest-link}. */
  @Override
  public String toString() {
    return EnumNames.format(this);
  }
}
