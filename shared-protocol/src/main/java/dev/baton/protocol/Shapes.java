package dev.baton.protocol;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the Java declarations map to the wire, for the codec and the TypeScript generator alike. */
final class Shapes {
  private Shapes() {}

  /** The records of a sealed interface, those of its sealed children included. */
  static List<Class<?>> members(Class<?> union) {
    return Arrays.stream(union.getPermittedSubclasses())
        .flatMap(
            member -> member.isSealed() ? members(member).stream() : Stream.<Class<?>>of(member))
        .toList();
  }

  /** Whether {@code type} is a sealed interface or a member of one. */
  static boolean isTagged(Class<?> type) {
    return type.getPackage() == Shapes.class.getPackage()
        && ((type.isInterface() && type.isSealed())
            || Arrays.stream(type.getInterfaces()).anyMatch(Shapes::isTagged));
  }

  static String tag(Class<?> member) {
    return member.getSimpleName().replaceAll("(?<=.)(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
  }

  static boolean isOptional(RecordComponent component) {
    return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  static Class<?> resultType(Class<?> command) {
    var declaration = (ParameterizedType) command.getGenericInterfaces()[0];
    return (Class<?>) declaration.getActualTypeArguments()[0];
  }
}
