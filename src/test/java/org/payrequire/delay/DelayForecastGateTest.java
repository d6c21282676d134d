package org.payrequire.delay;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DelayForecastGateTest {
  private final DelayForecastGate gate = new DelayForecastGate(1);
  private long nowNs;

  private boolean addSample(double measuredMs, double forecastMs) {
    return gate.addSample(nowNs++, measuredMs, forecastMs);
  }

  @Test
  void passesHighForecastsAndTheFirstLowOneAfterThem() {
    assertThat(addSample(20, 22)).isFalse();
    assertThat(addSample(20, 300)).isTrue();
    assertThat(addSample(300, 300)).isTrue();
    assertThat(addSample(20, 22)).isTrue();
    assertThat(addSample(20, 22)).isFalse();
  }

  @Test
  void closesAfterFalseAlarmAndOpensAfterCorrectForecast() {
    assertThat(addSample(20, 320)).isTrue();
    // The excess error is 300² - 0.95 * 250², which is positive.
    assertThat(addSample(20, 320)).isFalse();
    // The next forecast is exact, where the last measured delay is 300 ms too low.
    assertThat(addSample(320, 320)).isTrue();
  }

  @Test
  void closesOnSmallPersistentBias() {
    assertThat(addSample(20, 60)).isTrue();
    for (int sample = 0; sample < 25; sample++) {
      addSample(20, 60);
    }
    assertThat(addSample(20, 60)).isFalse();
  }

  @Test
  void longOutageDoesNotOutweighLaterFalseAlarms() {
    addSample(20, 900);
    addSample(60_000, 900);
    addSample(20, 900);
    addSample(20, 900);
    assertThat(addSample(20, 900)).isFalse();
  }
}
