package org.payrequire.ml.genetic;

/** The settings of an evolutionary search over weight vectors. */
public sealed interface WeightSearch permits GeneticSearch, EvolutionStrategy {
  int populationSize();

  int generations();
}
