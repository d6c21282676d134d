package org.payrequire.forecast.matrix;

import java.util.List;
import org.payrequire.forecast.AbstractForecastMethod;
import org.payrequire.forecast.Forecaster;
import org.payrequire.forecast.Grid;
import org.payrequire.forecast.History;
import org.payrequire.forecast.MatrixForecastMethod;
import org.payrequire.forecast.SeriesWindows;
import org.payrequire.forecast.Task;
import org.payrequire.io.ProgressListener;
import org.payrequire.ml.Dataset;
import org.payrequire.ml.Regressor;
import org.payrequire.ml.neural.Backpropagation;
import org.payrequire.ml.neural.DeepBeliefNetwork;
import org.payrequire.statistics.Vectors;

/**
 * The wavelet paper's method: a {@link HaarTransform} split, a deep belief network for each flow's
 * low-pass half, {@link Srmf} for the matrix of high-pass halves, and the inverse transform.
 */
public final class DbnstcsMethod extends AbstractForecastMethod implements MatrixForecastMethod {
  private static final int MAX_SAMPLES = 2000;
  private static final int FINE_TUNING_STEPS = 450;
  private static final int CALIBRATION_ORIGINS = 24;

  /**
   * The network's output range, in spans of the window's scaler. A larger change is clamped, as an
   * outlier.
   */
  private static final double MAX_CHANGE_PER_ROOT_LEAD = Math.sqrt(2);

  public DbnstcsMethod() {
    super("dbnstcs", "wavelet split, deep belief network and SRMF");
  }

  @Override
  public int rowsNeeded(Grid grid, Task task) {
    return 2 * LowPassWindow.PAIRS + task.horizon() + SeriesWindows.MIN_SAMPLES;
  }

  @Override
  public MatrixForecaster fit(List<History> training, Task task, ProgressListener progress) {
    List<Forecaster> lowPassModels =
        training.parallelStream().map(flow -> fitLowPass(flow, task, progress)).toList();
    Srmf srmf = new Srmf(computeHighPass(training, Srmf.TRAINING_SLOTS));
    double highPassWeight = fitHighPassWeight(srmf, training, computeLead(task));
    double[] lowerBounds = training.stream().mapToDouble(History::getLowerBound).toArray();
    boolean isFirstOfPair = task.horizon() % 2 == 1;
    return history -> {
      double[] high = srmf.forecastNext(computeHighPass(history, Srmf.WINDOW));
      double[] next = new double[high.length];
      for (int flow = 0; flow < next.length; flow++) {
        double low = lowPassModels.get(flow).forecast(history.get(flow));
        next[flow] =
            Math.max(
                lowerBounds[flow],
                HaarTransform.invert(low, highPassWeight * high[flow], isFirstOfPair));
      }
      return next;
    };
  }

  /** Returns the number of rows from a forecast's origin to the end of its target row's pair. */
  private static int computeLead(Task task) {
    return task.horizon() + task.horizon() % 2;
  }

  /** Fits a forecaster of the low-pass coefficient of the pair that holds the target row. */
  private Forecaster fitLowPass(History flow, Task task, ProgressListener progress) {
    if (!canFit(flow, task)) {
      progress.advance(1);
      return history -> LowPassWindow.of(history).scaler().offset();
    }
    int lead = computeLead(task);
    double maxChange = MAX_CHANGE_PER_ROOT_LEAD * Math.sqrt(lead);
    int[] ends = SeriesWindows.listTargetRows(flow, 2 * LowPassWindow.PAIRS - 1, lead);
    int[] selected = Vectors.spaceIndices(ends.length, MAX_SAMPLES);
    double[][] rows = new double[selected.length][];
    double[] targets = new double[selected.length];
    for (int i = 0; i < selected.length; i++) {
      int length = ends[selected[i]] + 1;
      LowPassWindow window = LowPassWindow.of(flow.upTo(length - lead));
      double change = window.scaler().scale(HaarTransform.of(flow.upTo(length), 1).low()[0]);
      rows[i] = window.listInputs();
      targets[i] = (1 + Math.max(-1, Math.min(1, change / maxChange))) / 2;
    }
    var fineTuning = Backpropagation.ofSteps(FINE_TUNING_STEPS, rows.length, 16, 0.03, 0);
    Regressor network =
        new DeepBeliefNetwork(2, 1, fineTuning).fit(new Dataset(rows, targets), task.seed());
    progress.advance(1);
    return history -> {
      LowPassWindow window = LowPassWindow.of(history);
      return window.scaler().restore((2 * network.predict(window.listInputs()) - 1) * maxChange);
    };
  }

  /**
   * Returns the factor from 0 to 1 that best scales SRMF's forecasts to the high-pass coefficients
   * of the training span. SRMF continues the latest coefficients, which suits a smooth trend and
   * only adds error where they are noise.
   */
  private static double fitHighPassWeight(Srmf srmf, List<History> training, int lead) {
    int firstOrigin = 2 * LowPassWindow.PAIRS;
    int originCount = Math.max(0, training.get(0).length() - lead - firstOrigin + 1);
    double covariance = 0;
    double variance = 0;
    for (int offset : Vectors.spaceIndices(originCount, CALIBRATION_ORIGINS)) {
      int origin = firstOrigin + offset;
      double[] forecast =
          srmf.forecastNext(computeHighPass(truncateFlows(training, origin), Srmf.WINDOW));
      double[] actual =
          Vectors.getColumn(computeHighPass(truncateFlows(training, origin + lead), 1), 0);
      covariance += Vectors.dot(forecast, actual);
      variance += Vectors.dot(forecast, forecast);
    }
    return variance > 0 ? Math.max(0, Math.min(1, covariance / variance)) : 0;
  }

  static List<History> truncateFlows(List<History> flows, int length) {
    return flows.stream().map(flow -> flow.upTo(length)).toList();
  }

  private static double[][] computeHighPass(List<History> flows, int pairs) {
    return Vectors.extractRows(flows, flow -> HaarTransform.of(flow, pairs).high());
  }
}
