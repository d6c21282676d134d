package org.payrequire.quality;

import java.util.List;
import java.util.SplittableRandom;
import org.payrequire.ml.Dataset;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Measures;

/** Generates random path measures for property tests. */
public final class RandomMeasures {
  private RandomMeasures() {}

  /** Returns measures that span many decades and are sometimes zero. */
  static Measures draw(SplittableRandom random) {
    return new Measures(
        drawLogUniform(random, -2, 4),
        drawLogUniform(random, -2, 7),
        drawLogUniform(random, -7, 0),
        drawLogUniform(random, -3, 3));
  }

  private static double drawLogUniform(SplittableRandom random, int fromDecade, int toDecade) {
    return random.nextInt(10) == 0
        ? 0
        : StrictMath.pow(10, random.nextDouble(fromDecade, toDecade));
  }

  /** Returns {@code samples} as rows, with the classes that the reference model gives them. */
  public static Dataset labelWithReference(List<Measures> samples) {
    Grader reference = new ReferenceQoeModel();

    double[][] rows =
        samples.stream()
            .map(sample -> Vectors.extract(Measure.ALL, m -> m.getValue(sample)))
            .toArray(double[][]::new);
    return new Dataset(rows, Vectors.extract(samples, s -> reference.grade(s).ordinal()));
  }
}
