package org.payrequire.delay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.payrequire.statistics.Vectors;
import org.payrequire.units.Time;

class TableClockTest {
  @TempDir Path directory;

  @Test
  void futurePeaksEqualThoseOfAnExhaustiveSearch() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    int[] timesS = random.ints(0, 600).distinct().limit(200).toArray();
    StringBuilder text = new StringBuilder("time,delay_ms\n");
    for (int timeS : timesS) {
      String cell = random.nextInt(5) == 0 ? "" : String.valueOf(random.nextInt(50));
      text.append(1_700_000_000 + timeS).append(',').append(cell).append('\n');
    }
    CounterTable table = CounterTable.read(Files.writeString(directory.resolve("t.csv"), text));
    double[] values = table.getColumn("delay_ms").numbers();

    double[] expected =
        Vectors.generate(
            timesS.length,
            row ->
                IntStream.range(0, timesS.length)
                    .filter(
                        other -> timesS[other] > timesS[row] && timesS[other] <= timesS[row] + 9)
                    .mapToDouble(other -> values[other])
                    .filter(Double::isFinite)
                    .max()
                    .orElse(Double.NaN));
    assertThat(TableClock.of(table).computeFuturePeaks(values, Time.ofSeconds(9)))
        .isEqualTo(expected);
  }
}
