package dev.baton.store;

import com.google.common.base.Throwables;
import dev.baton.protocol.Id;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.argument.AbstractArgumentFactory;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.mapper.ColumnMapperFactory;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.RowMapperFactory;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementExceptions;

/**
 * Configures Jdbi for all stores. An {@link Id} is stored as its text and an enum as its name. Any
 * other record is mapped from the columns that are named like its components.
 */
final class JdbiSetup {
  // Jdbi forgets the mappers that a statement looked up, and making one takes reflection.
  private static final Map<Class<?>, RowMapper<?>> RECORD_MAPPERS = new ConcurrentHashMap<>();
  private static final Map<Class<?>, ColumnMapper<?>> ID_MAPPERS = new ConcurrentHashMap<>();

  private JdbiSetup() {}

  static Jdbi create(DataSource connections) {
    return Jdbi.create(connections)
        // For ORDER BY. In a database without rowid, this would name an identity column.
        .define("insertionOrder", "rowid")
        .registerArgument(new IdArguments())
        .registerColumnMapper((ColumnMapperFactory) (type, config) -> findIdMapper(type))
        .registerRowMapper((RowMapperFactory) (type, config) -> findRecordMapper(type))
        .configure(SqlStatements.class, config -> config.setIncludeBindingsInTelemetry(false))
        .configure(
            StatementExceptions.class,
            config -> config.setMessageRendering(StatementExceptions.MessageRendering.NONE));
  }

  /**
   * Returns an exception that quotes no value, to be thrown in place of Jdbi's. Whatever the
   * message rendering, Jdbi quotes values when it cannot bind or map one. SQLite's own messages
   * never do.
   */
  static Exception withoutValues(JdbiException thrown) {
    for (Throwable cause : Throwables.getCausalChain(thrown)) {
      if (cause instanceof SQLException fromSqlite) {
        return fromSqlite;
      }
    }
    var replacement = new IllegalStateException(thrown.getClass().getName());
    replacement.setStackTrace(thrown.getStackTrace());
    return replacement;
  }

  private static Optional<RowMapper<?>> findRecordMapper(Type type) {
    return type instanceof Class<?> raw && raw.isRecord() && !Id.class.isAssignableFrom(raw)
        ? Optional.of(
            RECORD_MAPPERS.computeIfAbsent(
                raw, key -> ConstructorMapper.of(canonicalConstructor(key))))
        : Optional.empty();
  }

  private static Optional<ColumnMapper<?>> findIdMapper(Type type) {
    return type instanceof Class<?> raw && Id.class.isAssignableFrom(raw)
        ? Optional.of(ID_MAPPERS.computeIfAbsent(raw, JdbiSetup::createIdMapper))
        : Optional.empty();
  }

  private static ColumnMapper<?> createIdMapper(Class<?> type) {
    Constructor<?> constructor = canonicalConstructor(type);
    return (row, column, context) -> {
      String value = row.getString(column);
      try {
        return value == null ? null : constructor.newInstance(value);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  private static Constructor<?> canonicalConstructor(Class<?> type) {
    try {
      Constructor<?> constructor =
          type.getDeclaredConstructor(
              Stream.of(type.getRecordComponents())
                  .map(RecordComponent::getType)
                  .toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  private static final class IdArguments extends AbstractArgumentFactory<Id> {
    IdArguments() {
      super(Types.VARCHAR);
    }

    @Override
    protected Argument build(Id id, ConfigRegistry config) {
      return (position, statement, context) -> statement.setString(position, id.value());
    }
  }
}
