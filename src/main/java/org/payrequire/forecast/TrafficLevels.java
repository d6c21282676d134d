package org.payrequire.forecast;

/** Traffic levels: {@code count} equal bands from zero, numbered from 1. */
public record TrafficLevels(int count, double width) {

  /** Returns {@code count} bands from zero to {@code maximum}. */
  public static TrafficLevels ofMaximum(double maximum, int count) {
    return new TrafficLevels(count, Math.max(0, maximum) / count);
  }

  /** Returns {@code count} bands from zero to the largest training value. */
  public static TrafficLevels of(History training, int count) {
    return ofMaximum(training.present().max().orElse(0), count);
  }

  /** Returns {@code value / width}, rounded up and clamped to 1..{@code count}. */
  public int findLevel(double value) {
    return value > 0 ? (int) Math.max(1, Math.min(count, Math.ceil(value / width))) : 1;
  }

  public double getUpperBound(int level) {
    return level * width;
  }

  public double getMidpoint(int level) {
    return (level - 0.5) * width;
  }
}
