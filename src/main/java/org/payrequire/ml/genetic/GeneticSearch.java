package org.payrequire.ml.genetic;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.jenetics.Phenotype;
import io.jenetics.engine.Engine;
import io.jenetics.engine.EvolutionStart;
import io.jenetics.util.ISeq;
import io.jenetics.util.MSeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Seed;

/**
 * A genetic algorithm over weight vectors, built on Jenetics. Only the fitness is computed in
 * parallel, so the result is independent of the core count, and a shorter search is a prefix of a
 * longer one.
 *
 * @param tournamentSize the number of individuals in a {@link ParentSelection#TOURNAMENT}
 * @param eliteCount the number of best individuals that pass unchanged to the next generation
 */
public record GeneticSearch(
    @JsonProperty("population") int populationSize,
    @JsonProperty("epochs") int generations,
    ParentSelection selection,
    @JsonProperty("tournament") int tournamentSize,
    @JsonProperty("elite") int eliteCount,
    @JsonProperty("breeding") VariationParameters variation)
    implements WeightSearch {

  /** The objective: a non-negative error that the search minimises. It need not be thread-safe. */
  public interface Fitness {
    double computeError(float[] weights);
  }

  /** One generation's best individual and mean error. */
  public record Generation(int number, double bestError, double meanError, float[] best) {
    public GenerationErrors toErrors() {
      return new GenerationErrors(number, bestError, meanError);
    }
  }

  /** Evolves vectors of {@code length} weights, reports each generation, and returns the last. */
  public Generation run(
      int length, Supplier<Fitness> fitness, Seed seed, Consumer<Generation> listener) {
    // A search that is itself one of many parallel jobs has no idle core to share its work with.
    int threads = ForkJoinTask.inForkJoinPool() ? 1 : Runtime.getRuntime().availableProcessors();
    List<Fitness> copies = Stream.generate(fitness).limit(Math.min(threads, 8)).toList();
    Engine<WeightGene, Double> engine =
        new Engine.Builder<WeightGene, Double>(
                individuals -> evaluate(individuals, copies),
                () -> WeightGene.createRandom(length).toGenotype())
            .populationSize(populationSize)
            .survivorsSize(eliteCount)
            .survivorsSelector((individuals, count, optimize) -> copyBest(individuals, count))
            .offspringSelector(selection.createSelector(tournamentSize))
            .alterers(new CrossoverMutationAlterer(variation, populationSize - eliteCount, length))
            .maximalPhenotypeAge(Long.MAX_VALUE)
            .executor(Runnable::run)
            .build();
    return RandomRegistry.with(seed.random(), random -> evolve(engine, listener));
  }

  private Generation evolve(Engine<WeightGene, Double> engine, Consumer<Generation> listener) {
    EvolutionStart<WeightGene, Double> start = EvolutionStart.empty();
    for (int number = 1; ; number++) {
      var result = engine.evolve(start);
      Generation generation = summarise(number, result.population());
      listener.accept(generation);
      if (number >= generations) {
        return generation;
      }
      start = result.next();
    }
  }

  private static Generation summarise(int number, ISeq<Phenotype<WeightGene, Double>> individuals) {
    double[] fitness = WeightGene.listFitness(individuals);
    double total = 0;
    for (double value : fitness) {
      total += 1 / value;
    }
    int best = Vectors.argmax(fitness);
    float[] weights = WeightGene.getWeights(individuals.get(best)).clone();
    return new Generation(number, 1 / fitness[best], total / fitness.length, weights);
  }

  private static ISeq<Phenotype<WeightGene, Double>> copyBest(
      Seq<Phenotype<WeightGene, Double>> individuals, int count) {
    double[] fitness = WeightGene.listFitness(individuals);
    MSeq<Phenotype<WeightGene, Double>> copies = MSeq.ofLength(count);
    for (int i = 0; i < count; i++) {
      int best = Vectors.argmax(fitness);
      Phenotype<WeightGene, Double> original = individuals.get(best);
      WeightGene copy = new WeightGene(WeightGene.getWeights(original).clone());
      copies.set(i, Phenotype.of(copy.toGenotype(), original.generation(), fitness[best]));
      fitness[best] = Double.NEGATIVE_INFINITY;
    }
    return copies.toISeq();
  }

  /** Sets each fitness to the inverse of the error, because roulette selection maximises. */
  private static ISeq<Phenotype<WeightGene, Double>> evaluate(
      Seq<Phenotype<WeightGene, Double>> individuals, List<Fitness> copies) {
    if (individuals.forAll(Phenotype::isEvaluated)) {
      return individuals.asISeq();
    }
    MSeq<Phenotype<WeightGene, Double>> results = MSeq.ofLength(individuals.size());
    IntStream.range(0, copies.size())
        .parallel()
        .forEach(
            thread -> {
              int end = (thread + 1) * results.size() / copies.size();
              for (int i = thread * results.size() / copies.size(); i < end; i++) {
                results.set(i, evaluate(individuals.get(i), copies.get(thread)));
              }
            });
    return results.toISeq();
  }

  private static Phenotype<WeightGene, Double> evaluate(
      Phenotype<WeightGene, Double> individual, Fitness fitness) {
    if (individual.isEvaluated()) {
      return individual;
    }
    double error = fitness.computeError(WeightGene.getWeights(individual));
    return individual.withFitness(1 / Math.max(1e-30, error));
  }
}
