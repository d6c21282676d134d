package org.payrequire.agents;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.payrequire.GoldenFile;
import org.payrequire.io.json.Json;

/** Pins the type names, keys and enum values that {@code messages.jsonl} stores. */
class GoldenMessageSchemaTest {
  @Test
  void messagesKeepTheirStoredNames() throws IOException {
    GoldenFile.assertMatches(
        "messages.txt",
        Stream.of(Message.class, Notification.class, SwapMessage.class, DelayMessage.class)
            .flatMap(GoldenMessageSchemaTest::listRecords)
            .map(type -> getTypeName(type) + describe(Json.MAPPER.constructType(type)))
            .distinct()
            .sorted()
            .toList());
  }

  private static Stream<Class<?>> listRecords(Class<?> type) {
    return type.isRecord()
        ? Stream.of(type)
        : Stream.of(type.getPermittedSubclasses()).flatMap(GoldenMessageSchemaTest::listRecords);
  }

  private static String getTypeName(Class<?> type) {
    JsonTypeName annotation = type.getAnnotation(JsonTypeName.class);
    return annotation == null ? type.getSimpleName() : annotation.value();
  }

  private static String describe(JavaType type) {
    if (type.isContainerType()) {
      return describe(type.getContentType());
    }
    if (type.isEnumType()) {
      return Json.MAPPER.valueToTree(type.getRawClass().getEnumConstants()).toString();
    }
    if (!type.isRecordType()) {
      return "";
    }
    BeanDescription description = Json.MAPPER.getSerializationConfig().introspect(type);
    return description.findProperties().stream()
        .filter(BeanPropertyDefinition::hasConstructorParameter)
        .map(property -> property.getName() + describe(property.getPrimaryType()))
        .collect(Collectors.joining(" ", "{", "}"));
  }
}
