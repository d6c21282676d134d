package org.payrequire.records.row;

/** The levels in a row of {@code levels.csv}: the forecast one, and that of the true demand. */
public record LevelRow(long timeNs, int forecastLevel, int actualLevel) {}
