package org.payrequire.ml.genetic;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.jenetics.Phenotype;
import io.jenetics.Selector;
import io.jenetics.TruncationSelector;
import io.jenetics.engine.Engine;
import io.jenetics.engine.EvolutionStart;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.math3.stat.StatUtils;
import org.payrequire.ml.genetic.GeneticSearch.Fitness;
import org.payrequire.units.Seed;

/**
 * A (μ/μ, λ) evolution strategy over weight vectors, built on Jenetics. The selector ranks each
 * generation, and {@link MatrixAdaptationAlterer} breeds the next from that ranking. No individual
 * survives its generation, so each generation can be scored on a different mini-batch. The search
 * uses only the order of the errors, and runs on the calling thread.
 *
 * @param populationSize λ; the better half are the μ parents
 */
public record EvolutionStrategy(
    @JsonProperty("population") int populationSize, @JsonProperty("epochs") int generations)
    implements WeightSearch {
  /** The limit on a genome's length. Time and memory grow with its square. */
  public static final int MAX_GENES = 1000;

  /** The result averages over about the last 1/20 of the generations, to cancel batch noise. */
  private static final double AVERAGING_RATE = 20;

  /**
   * One minimisation problem.
   *
   * @param initialGenes the centre of the first generation
   * @param initialStepSize the standard deviation of the first generation's mutations
   * @param batchFitness returns the fitness for one generation, given that generation's centre
   */
  public record Problem(
      float[] initialGenes, double initialStepSize, Function<float[], Fitness> batchFitness) {}

  /** Reports each generation's errors, and returns the average centre of the last generations. */
  public float[] run(Problem problem, Seed seed, Consumer<GenerationErrors> listener) {
    return run(problem, new TruncationSelector<>(), seed, listener);
  }

  /** Runs with a {@code selector} that returns the whole population, from best to worst. */
  float[] run(
      Problem problem,
      Selector<WeightGene, Double> selector,
      Seed seed,
      Consumer<GenerationErrors> listener) {
    var alterer =
        new MatrixAdaptationAlterer(
            problem.initialGenes, problem.initialStepSize, populationSize, seed.random());
    Engine<WeightGene, Double> engine =
        new Engine.Builder<WeightGene, Double>(
                individuals -> evaluate(individuals, problem, alterer.getCentre()),
                new WeightGene(problem.initialGenes).toGenotype())
            .minimizing()
            .populationSize(populationSize)
            .offspringFraction(1)
            .offspringSelector(selector)
            .alterers(alterer)
            .executor(Runnable::run)
            .build();
    return RandomRegistry.with(
        seed.named("selection").random(), random -> evolve(engine, alterer, listener));
  }

  private float[] evolve(
      Engine<WeightGene, Double> engine,
      MatrixAdaptationAlterer alterer,
      Consumer<GenerationErrors> listener) {
    EvolutionStart<WeightGene, Double> start = EvolutionStart.of(alterer.createMutants(1), 1);
    float[] average = alterer.getCentre().clone();
    for (int number = 1; number <= generations; number++) {
      var result = engine.evolve(start);
      double[] errors = WeightGene.listFitness(result.population());
      listener.accept(new GenerationErrors(number, StatUtils.min(errors), StatUtils.mean(errors)));
      float share = (float) Math.min(1, AVERAGING_RATE / number);
      for (int i = 0; i < average.length; i++) {
        average[i] += share * (alterer.getCentre()[i] - average[i]);
      }
      start = result.next();
    }
    return average;
  }

  private static ISeq<Phenotype<WeightGene, Double>> evaluate(
      Seq<Phenotype<WeightGene, Double>> individuals, Problem problem, float[] centre) {
    if (individuals.forAll(Phenotype::isEvaluated)) {
      return individuals.asISeq();
    }
    Fitness fitness = problem.batchFitness.apply(centre);
    return individuals
        .map(child -> child.withFitness(fitness.computeError(WeightGene.getWeights(child))))
        .asISeq();
  }
}
