package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Configures Jackson with the rules in {@link Shapes}, so that the records need no annotations. */
final class WireIntrospector extends JacksonAnnotationIntrospector {
  private static final long serialVersionUID = 1;
  private static final JsonTypeInfo.Value TAGGED =
      JsonTypeInfo.Value.from(Tagged.class.getAnnotation(JsonTypeInfo.class));

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
  private interface Tagged {}

  @Override
  public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(MapperConfig<?> config, Annotated a) {
    return a instanceof AnnotatedClass && Shapes.isTagged(a.getRawType()) ? TAGGED : null;
  }

  @Override
  public @Nullable List<NamedType> findSubtypes(Annotated a) {
    Class<?> type = a.getRawType();
    return type.isSealed() && Shapes.isTagged(type)
        ? Shapes.members(type).stream().map(NamedType::new).toList()
        : null;
  }

  @Override
  public String findTypeName(AnnotatedClass type) {
    return Shapes.tag(type.getRawType());
  }

  @Override
  public JsonSetter.Value findSetterInfo(Annotated a) {
    if (a instanceof AnnotatedParameter parameter && parameter.getDeclaringClass().isRecord()) {
      var component = parameter.getDeclaringClass().getRecordComponents()[parameter.getIndex()];
      return JsonSetter.Value.construct(
          Shapes.isOptional(component) ? Nulls.SET : Nulls.FAIL, Nulls.FAIL);
    }
    return super.findSetterInfo(a);
  }
}
