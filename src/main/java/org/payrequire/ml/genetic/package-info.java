/** A genetic algorithm and an evolution strategy over weight vectors, built on Jenetics. */
package org.payrequire.ml.genetic;
