package org.payrequire.delay;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.output.CloseShieldWriter;
import org.payrequire.io.InputException;
import org.payrequire.io.TextFile;
import org.payrequire.io.json.Json;

/** Reads and writes a {@link DelayModel} as JSON, compressed if the name ends in {@code .gz}. */
public final class DelayModelFile {
  private static final int MAX_MB = 256;

  private static final ObjectReader READER =
      Json.MAPPER
          .copy()
          .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .reader();

  private DelayModelFile() {}

  @JsonIgnoreProperties(ignoreUnknown = true)
  private record Heading(int format) {}

  /** A model of format 1, which has no horizon. */
  private record FirstFormat(
      int format,
      DelayMethod method,
      DelayModel.Target target,
      List<FeatureEncoder> inputs,
      List<DelayModel.EnsembleMember> members) {
    DelayModel toModel() {
      return new DelayModel(
          DelayModel.FORMAT.version(), method, target, target.mean(), 0, inputs, members);
    }
  }

  public static void write(Path file, DelayModel model) {
    TextFile.write(file, text -> Json.MAPPER.writeValue(CloseShieldWriter.wrap(text), model));
  }

  public static DelayModel read(Path file) {
    String text = TextFile.read(file, MAX_MB);
    return DelayModel.FORMAT.read(() -> parse(file, text));
  }

  private static DelayModel parse(Path file, String text) {
    int version = Json.read(file, new StringReader(text), Heading.class, READER).format();
    DelayModel model;
    if (version == 1) {
      model = Json.read(file, new StringReader(text), FirstFormat.class, READER).toModel();
    } else {
      DelayModel.FORMAT.requireVersion(version, problem -> new InputException(file, problem));
      model = Json.read(file, new StringReader(text), DelayModel.class, READER);
    }
    if (!(model.horizonS() >= 0 && model.horizonS() <= DelayModel.MAX_HORIZON_S)) {
      throw new InputException(
          file,
          "'horizon_s' must be from 0 to "
              + DelayModel.MAX_HORIZON_S
              + ", but is "
              + model.horizonS());
    }
    if (!isConsistent(model)) {
      throw new InputException(file, "'members' must be valid models of all the 'inputs'");
    }
    return model;
  }

  private static boolean isConsistent(DelayModel model) {
    int width = model.inputs().size();
    try {
      return width > 0
          && model.members().stream().allMatch(member -> member.model().isValidFor(width))
          && Double.isFinite(model.toRegressor().predict(new double[width]));
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
