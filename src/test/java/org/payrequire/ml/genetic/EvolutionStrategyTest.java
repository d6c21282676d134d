package org.payrequire.ml.genetic;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenetics.MonteCarloSelector;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.payrequire.ml.genetic.EvolutionStrategy.Problem;
import org.payrequire.ml.genetic.GeneticSearch.Fitness;
import org.payrequire.units.Seed;

class EvolutionStrategyTest {
  private static final int GENE_COUNT = 6;
  private static final Seed SEED = new Seed(1);

  /** A rotated ellipsoid around (2, 2, ...), whose weights span a factor of 100,000. */
  private static double computeEllipsoidError(float[] genes) {
    double error = 0;
    double prefixSum = 0;
    for (float gene : genes) {
      prefixSum += gene - 2;
      error = 10 * error + prefixSum * prefixSum;
    }
    return error;
  }

  private static Problem createProblem(Fitness fitness) {
    return new Problem(new float[GENE_COUNT], 0.01, centre -> fitness);
  }

  @ParameterizedTest
  @ValueSource(ints = {15, 64})
  void adaptsMutationsToAnIllConditionedProblem(int populationSize) {
    List<GenerationErrors> history = new ArrayList<>();
    float[] genes =
        new EvolutionStrategy(populationSize, 400)
            .run(createProblem(EvolutionStrategyTest::computeEllipsoidError), SEED, history::add);

    assertThat(computeEllipsoidError(genes)).isLessThan(1e-4);
    assertThat(history)
        .hasSize(400)
        .allMatch(errors -> errors.bestError() <= errors.meanError() + 1e-12);
  }

  @Test
  void randomSelectionDoesNotConverge() {
    Problem problem = createProblem(EvolutionStrategyTest::computeEllipsoidError);
    float[] genes =
        new EvolutionStrategy(64, 300).run(problem, new MonteCarloSelector<>(), SEED, errors -> {});

    assertThat(computeEllipsoidError(genes)).isGreaterThan(1000);
  }

  /** A gradient step, even an estimated one, would depend on the errors' magnitudes. */
  @Test
  void resultDependsOnlyOnTheOrderOfTheErrors() {
    var strategy = new EvolutionStrategy(16, 30);
    Fitness error = EvolutionStrategyTest::computeEllipsoidError;
    Fitness logError = genes -> StrictMath.log(error.computeError(genes));

    assertThat(strategy.run(createProblem(logError), SEED, errors -> {}))
        .isEqualTo(strategy.run(createProblem(error), SEED, errors -> {}));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 64})
  void constantFitnessLeavesGenesFinite(int populationSize) {
    float[] genes =
        new EvolutionStrategy(populationSize, 1200)
            .run(createProblem(any -> 1), SEED, errors -> {});

    for (float gene : genes) {
      assertThat(gene).isFinite();
    }
  }
}
