package org.payrequire.cli.ml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.payrequire.analysis.forecast.AlignedSeries;
import org.payrequire.analysis.forecast.ComparisonPlan;
import org.payrequire.analysis.forecast.ComparisonResult;
import org.payrequire.analysis.forecast.MethodComparison;
import org.payrequire.analysis.forecast.TrafficLevelExperiment;
import org.payrequire.cli.common.ImportSettings;
import org.payrequire.cli.common.WritingCommand;
import org.payrequire.forecast.ForecastMethods;
import org.payrequire.forecast.RoutingMatrix;
import org.payrequire.forecast.Task;
import org.payrequire.forecast.TrafficLevelScore;
import org.payrequire.io.InputException;
import org.payrequire.io.output.AtomicOutputDirectory;
import org.payrequire.io.output.OutputTarget;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.page.Page;
import org.payrequire.topology.Topology;
import org.payrequire.traffic.generator.ServiceTrafficGenerator;
import org.payrequire.traffic.series.SeriesFile;
import org.payrequire.traffic.series.TimeSeries;
import org.payrequire.units.Seed;
import org.payrequire.units.Time;
import org.payrequire.units.Unit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code forecast} command: evaluates forecasting methods on traffic series. */
@Command(
    name = "forecast",
    description = "Forecasts traffic series, and scores the forecasts on the rows after training.",
    sortOptions = false,
    modelTransformer = ForecastCommand.MethodListFooter.class)
public final class ForecastCommand extends WritingCommand implements Runnable {
  /** The traffic-level paper trains on 28 days and tests on 30. */
  private static final int PAPER_DAYS = 58;

  private static final int MAX_STEPS = 100_000;
  private static final int MAX_VALUES_AHEAD = 5_000_000;
  private static final int MAX_LEVELS = 100;

  @Parameters(
      arity = "0..1",
      paramLabel = "SERIES.csv",
      description = "A column 'time', then one column per series; plain or gzipped.")
  private @Nullable Path file;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The output directory.")
  private Path out;

  @Option(
      names = "--method",
      split = ",",
      paramLabel = "M",
      defaultValue = "auto",
      description = "The methods to compare, or all. The first is the main one (default: auto).")
  private List<String> methods;

  @Option(
      names = "--train",
      paramLabel = "SPAN",
      description =
          "The training span, as in 21d or 70%% (default: 28d, or 70%% of a short or coarse file).")
  private @Nullable String train;

  @Option(names = "--horizon", paramLabel = "N", description = "The horizon in steps (default: 1).")
  private int horizon = 1;

  @Option(
      names = "--horizons",
      split = ",",
      paramLabel = "N",
      defaultValue = "1,2,3,6",
      description = "Further horizons, scored on the 8 busiest series (default: 1,2,3,6).")
  private List<Integer> horizons;

  @Option(
      names = "--ahead",
      paramLabel = "N|SPAN",
      description = "Also forecast past the file's end, by N steps or a time such as 1d.")
  private String ahead = "0";

  @Option(
      names = "--levels",
      paramLabel = "N",
      description = "Add columns for N traffic levels. Without it, the scores use 7.")
  private @Nullable Integer levels;

  @Option(
      names = "--alpha",
      paramLabel = "A",
      description = "TLPQ's reward for one level too high (default: 0.7).")
  private double alpha = TrafficLevelScore.DEFAULT.alpha();

  @Option(
      names = "--beta",
      paramLabel = "B",
      description = "TLPQ's penalty for a level too low (default: 0.3).")
  private double beta = TrafficLevelScore.DEFAULT.beta();

  @Option(
      names = "--level-rule",
      paramLabel = "RULE",
      description =
          "round: the level that contains the forecast. expected: the one with the best expected TLPQ (default: expected for auto, else round).")
  private ComparisonPlan.@Nullable LevelRule rule;

  @Option(
      names = "--features",
      paramLabel = "N",
      description = "The feature set of the eight traffic-level learners, 1 to 4 (default: 3).")
  private int features = Task.DEFAULT_FEATURE_SET;

  @Option(
      names = "--topology",
      paramLabel = "FILE",
      description = "The topology whose link loads are the input of pca and tomogravity.")
  private @Nullable Path topology;

  @Option(
      names = "--set",
      paramLabel = "import.KEY=VALUE",
      description = "An import option for the topology, as in import.delay_unit=ms.")
  private List<String> importSettings = new ArrayList<>();

  @Option(names = "--seed", paramLabel = "N", description = "The learners' seed (default: 1).")
  private long seed = 1;

  @Option(
      names = "--levels-table",
      description =
          "Reproduce the traffic-level paper's table of eight learners on four feature sets. Without a file, generate the paper's five data sets.")
  private boolean levelsTable;

  @Override
  public void run() {
    AlignedSeries series = readSeries();
    ComparisonPlan plan = createPlan(series);
    List<Path> inputs = Stream.of(file, topology).filter(Objects::nonNull).toList();
    OutputTarget target = createTarget(out, inputs);
    printTable(
        levelsTable
            ? writeLevelsTable(new TrafficLevelExperiment(series, plan), target)
            : compareMethods(MethodComparison.of(series, plan), target));
    getErr().println("report: " + out.resolve(Page.FILE_NAME));
  }

  private AlignedSeries readSeries() {
    if (file == null) {
      if (!levelsTable) {
        throw new InputException("name a file of series, as in 'forecast week.csv --out DIR'");
      }
      return new AlignedSeries(
          ServiceTrafficGenerator.generateDatasets(new Seed(seed), PAPER_DAYS));
    }
    TimeSeries input = SeriesFile.read(file);
    input.getWarnings().forEach(this::printWarning);
    try {
      return new AlignedSeries(input);
    } catch (InputException e) {
      throw new InputException(file, String.valueOf(e.getMessage()));
    }
  }

  private List<List<String>> compareMethods(MethodComparison comparison, OutputTarget target) {
    comparison.getWarnings().forEach(this::printWarning);
    try (AtomicOutputDirectory directory = AtomicOutputDirectory.open(target)) {
      ComparisonResult results =
          runWithProgress("forecasting", comparison.countWorkUnits(), comparison::run);
      results.write(directory.getStagingDirectory(), levels != null);
      directory.commit();
      return results.formatScoreTable();
    }
  }

  private List<List<String>> writeLevelsTable(TrafficLevelExperiment table, OutputTarget target) {
    long unitCount = table.countWorkUnits();
    return writeDirectory(
        target,
        staging -> runWithProgress("forecasting", unitCount, bar -> table.write(staging, bar)));
  }

  private ComparisonPlan createPlan(AlignedSeries series) {
    int levelCount = levels == null ? Task.DEFAULT_LEVELS : levels;
    checkRange("--horizon", horizon, 1, MAX_STEPS);
    horizons.forEach(extraHorizon -> checkRange("--horizons", extraHorizon, 1, MAX_STEPS));
    checkRange("--levels", levelCount, 2, MAX_LEVELS);
    checkRange("--features", features, 1, 4);
    checkRange("--alpha", alpha, 0, 1);
    checkRange("--beta", beta, 0, 1);
    int trainingSlotCount = computeTrainingSlotCount(series);
    int steps = computeStepsAhead(series);
    if (trainingSlotCount == series.countSlots() && steps == 0) {
      throw new InputException(
          "--train %s takes the whole file, from %s to %s; shorten it to leave rows to test, or add --ahead N"
              .formatted(train, series.getTime(0), series.getTime(trainingSlotCount - 1)));
    }
    return new ComparisonPlan(
        ForecastMethods.listByNames(methods, topology != null),
        new Task(horizon, levelCount, features, createRoutingMatrix(series), new Seed(seed)),
        trainingSlotCount,
        trainingSlotCount == series.countSlots() ? List.of() : horizons,
        steps,
        new TrafficLevelScore(alpha, beta),
        rule);
  }

  private int computeTrainingSlotCount(AlignedSeries series) {
    if (train == null) {
      return series.getDefaultTrainingSlots();
    }
    Function<String, Integer> parser =
        text ->
            text.strip().endsWith("%")
                ? series.countSlotsWithin(Unit.RATIO.parse(text).doubleValue())
                : series.countSlotsWithin(Time.parse(text));
    return YamlNode.ofOption("--train", train).parseWith(parser);
  }

  private int computeStepsAhead(AlignedSeries series) {
    double stepMs = series.getGrid().step().millis();
    double steps =
        ahead.matches("-?\\d+")
            ? Double.parseDouble(ahead)
            : Math.ceil(
                YamlNode.ofOption("--ahead", ahead).parseWith(Time::parse).millis() / stepMs);
    int maxSteps = Math.min(MAX_STEPS, MAX_VALUES_AHEAD / series.getNames().size());
    checkRange("--ahead, in steps,", steps, 0, maxSteps);
    return (int) steps;
  }

  private @Nullable RoutingMatrix createRoutingMatrix(AlignedSeries series) {
    if (topology == null) {
      return null;
    }
    Topology network = ImportSettings.loadTopology(topology, importSettings, new Seed(seed));
    return RoutingMatrix.of(network, series.getNames());
  }

  /** Appends the forecasting methods to the help. They are loaded only when the help is shown. */
  static final class MethodListFooter implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      var sections = command.usageMessage().sectionMap();
      sections.put(UsageMessageSpec.SECTION_KEY_FOOTER, MethodListFooter::renderFooter);
      return command;
    }

    private static String renderFooter(Help help) {
      Map<String, String> methods = new LinkedHashMap<>();
      ForecastMethods.listAll().forEach(method -> methods.put(method.name(), method.description()));
      return "Methods:\n" + help.createTextTable(methods);
    }
  }
}
