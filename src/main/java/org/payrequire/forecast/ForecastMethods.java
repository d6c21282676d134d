package org.payrequire.forecast;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.payrequire.io.InputException;
import org.payrequire.io.Plugins;

/** Looks up the forecasting methods on the class path. Each call scans it, so cache the result. */
public final class ForecastMethods {
  private ForecastMethods() {}

  public static List<ForecastMethod> listAll() {
    return Plugins.loadAll(ForecastMethod.class);
  }

  /**
   * Returns the method called {@code name}.
   *
   * @throws InputException if there is none, or if it needs a topology
   */
  public static ForecastMethod getByName(String name) {
    return getByName(name, false);
  }

  /** Returns the named methods without duplicates. {@code all} selects every usable method. */
  public static List<ForecastMethod> listByNames(List<String> names, boolean hasTopology) {
    Map<String, ForecastMethod> methods = new LinkedHashMap<>();
    for (String name : names) {
      Stream<ForecastMethod> matches =
          name.strip().equalsIgnoreCase("all")
              ? listAll().stream().filter(method -> isUsable(method, hasTopology))
              : Stream.of(getByName(name, hasTopology));
      matches.forEach(method -> methods.putIfAbsent(method.name(), method));
    }
    return List.copyOf(methods.values());
  }

  private static ForecastMethod getByName(String name, boolean hasTopology) {
    ForecastMethod method =
        Plugins.require(ForecastMethod.class, ForecastMethod::name, name, "forecasting method");
    if (!isUsable(method, hasTopology)) {
      throw new InputException(
          "'%s' estimates the present matrix from link loads and fixed routes, so only 'forecast --topology FILE' can use it; in a run the routes change, and the predictor measures each demand directly"
              .formatted(method.name()));
    }
    return method;
  }

  private static boolean isUsable(ForecastMethod method, boolean hasTopology) {
    return hasTopology || !(method instanceof MatrixForecastMethod m && m.requiresTopology());
  }
}
