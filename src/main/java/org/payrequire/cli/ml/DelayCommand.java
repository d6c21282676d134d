package org.payrequire.cli.ml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.payrequire.analysis.delay.DelayStudy;
import org.payrequire.analysis.delay.DelayStudyConfig;
import org.payrequire.analysis.delay.DelayStudyResult;
import org.payrequire.analysis.delay.FeatureSelectionMode;
import org.payrequire.cli.common.WritingCommand;
import org.payrequire.delay.CounterTable;
import org.payrequire.delay.DelayMethod;
import org.payrequire.delay.DelayModel;
import org.payrequire.delay.DelayModelFile;
import org.payrequire.io.InputException;
import org.payrequire.io.output.AtomicOutputDirectory;
import org.payrequire.io.output.AtomicOutputFile;
import org.payrequire.io.output.OutputTarget;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.page.Page;
import org.payrequire.units.Seed;
import org.payrequire.units.Time;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code delay} command: trains and tests a delay model, or applies a saved one. */
@Command(
    name = "delay",
    description = "Trains and tests a model of delay on a table of counters, or applies one.",
    sortOptions = false)
public final class DelayCommand extends WritingCommand implements Runnable {
  private static final int MAX_NEIGHBOURS = 200;

  @Parameters(paramLabel = "DATA.csv", description = "A table with a row for each measurement.")
  private Path file;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The output directory.")
  private Path out;

  @Option(names = "--target", paramLabel = "COLUMN", description = "The column to predict.")
  private @Nullable String target;

  @Option(
      names = "--predictors",
      split = ",",
      paramLabel = "COLUMN",
      description = "The candidate feature columns (default: all except timestamps).")
  private List<String> predictors = new ArrayList<>();

  @Option(
      names = "--method",
      paramLabel = "M",
      description =
          "${COMPLETION-CANDIDATES} (default: auto). The last four are always tested as baselines.")
  private DelayMethod method = DelayMethod.AUTO;

  @Option(
      names = "--select",
      paramLabel = "MODE",
      description =
          "Feature selection: all, relief (RReliefF and the 80/20 rule), backward (elimination), pareto (importance and the 80/20 rule), or auto, the best of the first three (default).")
  private FeatureSelectionMode selection = FeatureSelectionMode.AUTO;

  @Option(names = "--neighbours", paramLabel = "K", description = "RReliefF's k (default: 10).")
  private int neighbours = 10;

  @Option(
      names = "--horizon",
      paramLabel = "T",
      description =
          "Predict the target's peak within this time after each row, as a run needs (default: 0s, the row's own value).")
  private String horizon = "0s";

  @Option(
      names = "--split",
      paramLabel = "random|time",
      description = "The 70/30 train/test split (default: time, if there are timestamps).")
  private DelayStudyConfig.@Nullable Split split;

  @Option(
      names = "--time",
      paramLabel = "COLUMN",
      description = "The timestamp column (default: one named time or date, or holding dates).")
  private @Nullable String time;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The seed of the split and the learners (default: 1).")
  private long seed = 1;

  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Save the model as JSON, gzipped if the name ends in .gz.")
  private @Nullable Path save;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Apply a saved model to every row, and train nothing.")
  private @Nullable Path model;

  @Override
  public void run() {
    Supplier<DelayStudyResult> job = model == null ? prepareTraining() : preparePrediction(model);
    List<Path> inputs = model == null ? List.of(file) : List.of(file, model);
    OutputTarget outputTarget = createTarget(out, inputs);
    // A model file inside the output directory is committed together with the results.
    Path modelInResults = save == null ? null : outputTarget.findRelativePath(save).orElse(null);
    AtomicOutputFile modelFile = modelInResults == null ? openOptionalFile(save, inputs) : null;
    try (AtomicOutputDirectory directory = AtomicOutputDirectory.open(outputTarget)) {
      DelayStudyResult result = job.get();
      result.listWarnings().forEach(this::printWarning);
      result.write(directory.getStagingDirectory());
      if (modelInResults != null) {
        DelayModelFile.write(
            directory.getStagingDirectory().resolve(modelInResults), result.model());
      } else if (modelFile != null) {
        modelFile.write(stagingFile -> DelayModelFile.write(stagingFile, result.model()));
      }
      directory.commit();
      printTable(result.formatScoreTable());
    }
    getErr().println("report: " + out.resolve(Page.FILE_NAME));
  }

  private Supplier<DelayStudyResult> prepareTraining() {
    if (target == null) {
      throw new InputException(
          "name the column to predict with --target, or a saved model with --model");
    }
    checkRange("--neighbours", neighbours, 1, MAX_NEIGHBOURS);
    YamlNode horizonOption = YamlNode.ofOption("--horizon", horizon);
    Time horizonTime = horizonOption.parseWith(Time::parse);
    if (horizonTime.nanos() > DelayModel.MAX_HORIZON_S * Time.SECOND) {
      throw horizonOption.createValueError("is too long; write at most 1 d");
    }
    var config =
        new DelayStudyConfig(
            target,
            predictors,
            method,
            selection,
            split,
            time,
            neighbours,
            horizonTime,
            new Seed(seed));
    DelayStudy study = new DelayStudy(CounterTable.read(file), config);
    return () -> runWithProgress("training", study.countWorkUnits(), study::run);
  }

  private Supplier<DelayStudyResult> preparePrediction(Path modelPath) {
    rejectTrainingOptions("--(out|force|model)");
    DelayStudyResult result =
        DelayStudy.applyModel(DelayModelFile.read(modelPath), CounterTable.read(file));
    return () -> result;
  }
}
