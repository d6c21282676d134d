package org.payrequire.platform;

/** A {@link Content} whose record gives its protocol and performative in a {@link FipaHeader}. */
public interface AnnotatedContent extends Content {
  @Override
  default Protocol protocol() {
    return FipaHeader.BY_CLASS.get(getClass()).protocol();
  }

  @Override
  default Performative performative() {
    return FipaHeader.BY_CLASS.get(getClass()).performative();
  }
}
