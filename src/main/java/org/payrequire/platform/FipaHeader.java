package org.payrequire.platform;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The FIPA ACL header fields that all instances of an {@link AnnotatedContent} record share. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface FipaHeader {
  /** The fields of each annotated class. Reading an annotation for every message is too slow. */
  ClassValue<Fields> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Fields computeValue(Class<?> type) {
          FipaHeader header = type.getAnnotation(FipaHeader.class);
          return new Fields(header.protocol(), header.performative());
        }
      };

  /** The values of one annotation. */
  record Fields(Protocol protocol, Performative performative) {}

  Protocol protocol();

  Performative performative();
}
