package org.payrequire.ml.genetic;

/** The lowest and the mean error of one generation. Generations count from 1. */
public record GenerationErrors(int number, double bestError, double meanError) {}
