package org.payrequire.topology;

import org.jspecify.annotations.Nullable;

/** A router. No other in its topology has the same name. */
public record Router(String name, @Nullable Location location) {}
