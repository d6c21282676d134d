package org.payrequire.ml.genetic;

import io.jenetics.Chromosome;
import io.jenetics.Gene;
import io.jenetics.Genotype;
import io.jenetics.Phenotype;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;
import java.util.random.RandomGenerator;
import org.payrequire.statistics.Vectors;

/** All of an individual's weights as one Jenetics gene, so that none is boxed. */
record WeightGene(float[] allele) implements Gene<float[], WeightGene> {

  /** Returns a gene whose weights are uniform between -1 and 1. */
  static WeightGene createRandom(int length) {
    RandomGenerator random = RandomRegistry.random();
    float[] weights = new float[length];
    for (int i = 0; i < length; i++) {
      weights[i] = 2 * random.nextFloat() - 1;
    }
    return new WeightGene(weights);
  }

  static float[] getWeights(Phenotype<WeightGene, Double> individual) {
    return individual.genotype().gene().allele;
  }

  static double[] listFitness(Seq<Phenotype<WeightGene, Double>> population) {
    return Vectors.generate(population.size(), i -> population.get(i).fitness());
  }

  Genotype<WeightGene> toGenotype() {
    return Genotype.of(toChromosome());
  }

  Chromosome<WeightGene> toChromosome() {
    return new SingleGeneChromosome(this);
  }

  @Override
  public WeightGene newInstance() {
    return createRandom(allele.length);
  }

  @Override
  public WeightGene newInstance(float[] weights) {
    return new WeightGene(weights);
  }

  @Override
  public boolean isValid() {
    return true;
  }

  /** The chromosome that holds the one gene. */
  private record SingleGeneChromosome(WeightGene gene) implements Chromosome<WeightGene> {
    @Override
    public WeightGene get(int index) {
      return gene;
    }

    @Override
    public int length() {
      return 1;
    }

    @Override
    public boolean isValid() {
      return true;
    }

    @Override
    public SingleGeneChromosome newInstance() {
      return new SingleGeneChromosome(gene.newInstance());
    }

    @Override
    public SingleGeneChromosome newInstance(ISeq<WeightGene> genes) {
      return new SingleGeneChromosome(genes.get(0));
    }
  }
}
