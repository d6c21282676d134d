package org.payrequire.cli.ml;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.analysis.quality.GridSearchResult;
import org.payrequire.analysis.quality.HyperparameterGrid;
import org.payrequire.analysis.quality.RepeatedValidation;
import org.payrequire.analysis.quality.training.GraderTrainer;
import org.payrequire.analysis.quality.training.Hyperparameter;
import org.payrequire.analysis.quality.training.RatedSamples;
import org.payrequire.analysis.quality.training.TrainingMethod;
import org.payrequire.io.InputException;
import org.payrequire.io.output.AtomicOutputDirectory;
import org.payrequire.io.output.OutputTarget;
import org.payrequire.page.Page;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** The {@code quality grid} command. */
@Command(
    name = "grid",
    sortOptions = false,
    description = "Runs the paper's grid search for ga. A hyperparameter that you set is fixed.")
final class QualityGridCommand extends RatedSamplesCommand implements Runnable {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The output directory (default: out/quality-grid).")
  private @Nullable Path out;

  @Option(
      names = "--crossed",
      description = "Try all 4,608 combinations, not one hyperparameter at a time.")
  private boolean crossed;

  @Mixin private CrossValidationOptions validation;
  @Mixin private TrainingOptions options;

  @Override
  public void run() {
    ParseResult parseResult = spec.commandLine().getParseResult();
    RatedSamples samples = readForTraining();
    GraderTrainer base = options.createTrainer(TrainingMethod.GA, samples);
    if (base.method() == TrainingMethod.EVOLUTION) {
      throw new InputException(
          "grid varies operators that --method evolution does not have; use --method ga or hybrid");
    }
    List<Hyperparameter> freeParameters =
        Stream.of(Hyperparameter.values())
            .filter(parameter -> !parseResult.hasMatchedOption("--" + parameter))
            .toList();
    HyperparameterGrid grid =
        crossed
            ? HyperparameterGrid.varyAllCombinations(base, freeParameters)
            : HyperparameterGrid.varyOneAtATime(base, freeParameters);
    RepeatedValidation folds = validation.createCrossValidation(samples, base.seed());
    OutputTarget target = createTarget(out, Path.of("out", "quality-grid"), List.of(file));
    try (AtomicOutputDirectory directory = AtomicOutputDirectory.open(target)) {
      long unitCount = grid.countWorkUnits(folds);
      runWithProgress(
              "grid", unitCount, bar -> GridSearchResult.of(grid, folds, bar, this::printLine))
          .write(directory.getStagingDirectory(), "Variants on " + file.getFileName());
      directory.commit();
    }
    printLine("Report: " + target.path().resolve(Page.FILE_NAME));
  }
}
