<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="400"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="OneTopLevelClass"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ConstantName"/>
    <module name="MissingJavadocType"/>
    <module name="MethodLength">
      <property name="max" value="60"/>
    </module>
    <module name="TypeName">
      <property name="format" value="^(?!.*(Utils?|Manager|Helper|Impl)$)[A-Z][a-zA-Z0-9]*$"/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="format" value="\bMath(\.|::)(exp|expm1|log|log10|log1p|pow|a?sin|a?cos|a?tan|atan2|tanh|cbrt|hypot|random)\b"/>
      <property name="ignoreComments" value="true"/>
      <property name="message" value="This function of Math may differ between machines: use StrictMath or FastMath."/>
    </module>
  </module>
</module>
