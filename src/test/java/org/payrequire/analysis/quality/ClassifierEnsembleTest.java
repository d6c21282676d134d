package org.payrequire.analysis.quality;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.payrequire.ml.Classifier;
import org.payrequire.ml.Dataset;
import org.payrequire.ml.Trainer;
import org.payrequire.ml.evaluation.ConfusionMatrix;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Seed;

class ClassifierEnsembleTest {
  private static final Seed SEED = new Seed(1);

  /** Returns rows that hold their own index, and whose class is that index modulo 3. */
  private static Dataset createRows(int first, int count) {
    double[][] rows = new double[count][];
    Arrays.setAll(rows, i -> new double[] {first + i});
    return new Dataset(rows, Vectors.generate(count, i -> (first + i) % 3));
  }

  @ParameterizedTest
  @CsvSource({"4,0,4,4", "0,3,0,0", "4,0,1,1"})
  void votingReturnsTheMajorityOrElseTheMedian(int first, int second, int third, int expected) {
    List<Trainer<Classifier>> members =
        IntStream.of(first, second, third)
            .<Trainer<Classifier>>mapToObj(vote -> (data, seed) -> row -> vote)
            .toList();

    Classifier voting = new ClassifierEnsemble(members, 5).fitVoting(createRows(0, 3), SEED);

    assertThat(voting.classify(new double[] {0})).isEqualTo(expected);
  }

  @Test
  void stackingCorrectsABiasedMemberAndIgnoresOnesThatMemorise() {
    Trainer<Classifier> offByOne = (data, seed) -> row -> ((int) row[0] + 1) % 3;
    Trainer<Classifier> memoriser =
        (data, seed) ->
            row ->
                Arrays.stream(data.rows()).anyMatch(seen -> seen[0] == row[0])
                    ? (int) row[0] % 3
                    : 0;
    var ensemble = new ClassifierEnsemble(List.of(memoriser, offByOne, memoriser), 3);

    Classifier stacking = ensemble.fitStacking(createRows(0, 60), SEED);

    assertThat(ConfusionMatrix.of(3, createRows(60, 30), stacking).getAccuracy()).isEqualTo(1);
  }
}
