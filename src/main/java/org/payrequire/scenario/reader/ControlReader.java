package org.payrequire.scenario.reader;

import static org.payrequire.scenario.schema.SchemaKey.optional;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.payrequire.control.ControlPlaneProvider;
import org.payrequire.forecast.ForecastOptions;
import org.payrequire.forecast.Provisioning;
import org.payrequire.io.yaml.YamlNode;
import org.payrequire.routing.PathGrading;
import org.payrequire.scenario.ControlConfig;
import org.payrequire.scenario.schema.MappingSchema;
import org.payrequire.scenario.schema.ScenarioSection;
import org.payrequire.scenario.schema.SchemaKey;
import org.payrequire.scenario.schema.ValueSchema;
import org.payrequire.scenario.schema.ValueType;
import org.payrequire.topology.path.Igp;
import org.payrequire.topology.path.WeightSource;
import org.payrequire.units.Time;

/** Reads the {@code control} section of a scenario. */
final class ControlReader {
  private static final ValueType<YamlNode> MODEL = ValueType.ofNode(ValueSchema.TEXT);
  private static final SchemaKey<String> POLICY =
      SchemaKey.of(
          "policy",
          ValueType.ofChoices(ControlPlaneProvider.listNames()),
          "predictive",
          "Whom to admit, and how to route.");
  private static final SchemaKey<YamlNode> GRADER =
      SchemaKey.of(
          "grader",
          MODEL,
          "ga-mlp",
          "The agents' grader: ga-mlp, table, reference or a model file.");
  private static final SchemaKey<YamlNode> JUDGE =
      SchemaKey.of(
          "judge", MODEL, "reference", "The ground-truth grader: reference or a model file.");
  private static final SchemaKey<PathGrading> PATH_GRADE =
      SchemaKey.of(
          "path_grade",
          ValueType.ofChoices(List.of(PathGrading.values())),
          "composed",
          "How a path's grade follows from its links.");
  private static final SchemaKey<String> LINK_GRADES =
      SchemaKey.of(
          "link_grades",
          ValueType.ofChoices(List.of("advertised", "ignored")),
          "advertised",
          "Whether the monitors' link grades steer path search and repair.");
  private static final SchemaKey<String> FORECAST =
      SchemaKey.of("forecast", ValueType.NAME, "seasonal-trend", "The forecasting method.");
  private static final SchemaKey<YamlNode> DELAY_MODEL =
      SchemaKey.of(
          "delay_model",
          MODEL,
          "none",
          "The model that predicts delay from links' counters: a file of 'delay --save', or none.");
  private static final SchemaKey<Long> FEATURES =
      SchemaKey.of(
          "features",
          ValueType.ofIntegerRange(1, 4),
          "4",
          "The forecasting method's feature set; 4 includes earlier days.");
  private static final SchemaKey<Provisioning> PROVISION =
      SchemaKey.of(
          "provision",
          ValueType.ofChoices(List.of(Provisioning.values())),
          "level",
          "The rate to provision: the forecast traffic level, or the point forecast.");
  private static final SchemaKey<String> PATHS =
      SchemaKey.of("paths", ValueType.NAME, "negotiated", "The link cost function.");
  private static final SchemaKey<List<String>> AGENTS =
      optional("agents", ValueType.NAME.toListType(), "Additional plug-in agents.");
  private static final SchemaKey<Double> NOISE =
      SchemaKey.of("noise", ValueType.SHARE, "2 %", "The relative error of a measurement.");
  private static final SchemaKey<Double> MESSAGE_LOSS =
      SchemaKey.of("message_loss", ValueType.SHARE, "0 %", "The loss ratio of control messages.");
  private static final SchemaKey<Time> DETECTION =
      SchemaKey.of(
          "detection",
          ValueType.TIME,
          "50 ms",
          "The detection delay of a link's failure or repair.");
  private static final SchemaKey<Time> CONVERGENCE =
      SchemaKey.of(
          "convergence",
          ValueType.TIME,
          "1 s",
          "The delay from detection until default routes converge.");
  private static final SchemaKey<Time> MONITOR_INTERVAL =
      optional(
          "monitor_interval",
          ValueType.DURATION,
          "The interval between measurements; by default 10 s, or the step if shorter.");
  private static final SchemaKey<Igp> IGP =
      optional(
          "igp",
          ValueType.ofChoices(List.of(Igp.values())),
          "The routes of background traffic; by default those of the policy.");
  private static final SchemaKey<WeightSource> WEIGHTS =
      SchemaKey.of(
          "weights",
          ValueType.ofChoices(List.of(WeightSource.values())),
          "topology",
          "The link weights of equal-cost multipath.");
  private static final MappingSchema SCHEMA =
      MappingSchema.of(POLICY, GRADER, JUDGE, FORECAST, PATHS, AGENTS, NOISE, MESSAGE_LOSS)
          .withKeys(DELAY_MODEL)
          .withKeys(PATH_GRADE, LINK_GRADES)
          .withKeys(DETECTION, CONVERGENCE, MONITOR_INTERVAL, IGP, WEIGHTS)
          .withKeys(FEATURES, PROVISION);

  static final SchemaKey<YamlNode> CONTROL =
      optional("control", SCHEMA, "The configuration of the control plane.");

  private ControlReader() {}

  static ControlConfig read(ScenarioSection root, Time step) {
    ScenarioSection control = root.getSection(CONTROL);
    Time defaultInterval = new Time(Math.min(10 * Time.SECOND, step.nanos()));
    List<String> agents = control.find(AGENTS).orElse(List.of());
    control.setResolvedValue(
        AGENTS, fileNamer -> YamlNode.ofList(agents.stream().map(YamlNode::of).toList()));
    return new ControlConfig(
        control.get(POLICY),
        readModelName(control, GRADER),
        readModelName(control, JUDGE),
        control.get(PATH_GRADE),
        control.get(LINK_GRADES).equals("advertised"),
        control.get(FORECAST),
        findDelayModel(control),
        new ForecastOptions(control.get(FEATURES).intValue(), control.get(PROVISION)),
        control.get(PATHS),
        agents,
        control.get(NOISE),
        control.get(MESSAGE_LOSS),
        control.get(DETECTION),
        control.get(CONVERGENCE),
        control.get(MONITOR_INTERVAL, () -> defaultInterval),
        control.get(IGP, () -> ControlPlaneProvider.createByName(control.get(POLICY)).getIgp()),
        control.get(WEIGHTS));
  }

  private static @Nullable Path findDelayModel(ScenarioSection control) {
    YamlNode value = control.get(DELAY_MODEL);
    if (value.getText().equals("none")) {
      return null;
    }
    Path file = value.getExistingFile();
    control.setResolvedValue(DELAY_MODEL, fileNamer -> YamlNode.of(fileNamer.apply(file)));
    return file;
  }

  private static String readModelName(ScenarioSection control, SchemaKey<YamlNode> key) {
    YamlNode value = control.get(key);
    boolean isFile =
        value.getText().toLowerCase(Locale.ROOT).endsWith(".json")
            || (control.has(key) && Files.isRegularFile(value.getPath()));
    if (!isFile) {
      return value.getText();
    }
    Path file = value.getExistingFile();
    control.setResolvedValue(key, fileNamer -> YamlNode.of(fileNamer.apply(file)));
    return ScenarioSection.toRealPath(file).toString();
  }
}
