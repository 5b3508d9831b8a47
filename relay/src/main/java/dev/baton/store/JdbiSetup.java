package dev.baton.store;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.baton.protocol.Id;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jdbi.v3.core.ConnectionFactory;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.AbstractArgumentFactory;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.mapper.ColumnMapperFactory;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.RowMapperFactory;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.ColonPrefixSqlParser;
import org.jdbi.v3.core.statement.SqlParser;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.StatementExceptions;

/**
 * Configures Jdbi for all stores. An {@link Id} is stored as its text and an enum as its name. Any
 * other record is mapped from the columns that are named like its components.
 */
final class JdbiSetup {
  // Jdbi forgets the mappers that a statement looked up, and making one takes reflection.
  private static final Map<Class<?>, RowMapper<?>> RECORD_MAPPERS = new ConcurrentHashMap<>();
  private static final Map<Class<?>, ColumnMapper<?>> ID_MAPPERS = new ConcurrentHashMap<>();

  /** Shared, because it caches what it has parsed and parsing is slow. */
  private static final SqlParser SQL_PARSER = new ColonPrefixSqlParser();

  private JdbiSetup() {}

  static Jdbi create(DataSource connections, Dialect dialect) {
    return create(connections::getConnection, dialect);
  }

  static Jdbi create(ConnectionFactory connections, Dialect dialect) {
    return Jdbi.create(connections)
        .setSqlParser(SQL_PARSER)
        .define("databaseTime", dialect.word("now"))
        .registerArgument(new TextArguments())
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
   * message rendering, Jdbi quotes values when it cannot bind or map one. PostgreSQL's message does
   * so for invalid data (class 22), and its driver's for a batch.
   */
  static Exception withoutValues(Exception thrown) {
    for (Throwable cause : Throwables.getCausalChain(thrown)) {
      if (cause instanceof SQLException found && !(found instanceof BatchUpdateException)) {
        String state = Strings.nullToEmpty(found.getSQLState());
        return state.startsWith("22") ? new SQLException("Invalid data: " + state, state) : found;
      }
    }
    var replacement = new IllegalStateException(thrown.getClass().getName());
    replacement.setStackTrace(thrown.getStackTrace());
    return replacement;
  }

  private static Optional<RowMapper<?>> findRecordMapper(Type type) {
    return type instanceof Class<?> raw && raw.isRecord() && !Id.class.isAssignableFrom(raw)
        ? Optional.of(RECORD_MAPPERS.computeIfAbsent(raw, RecordMapper::new))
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

  /**
   * Jdbi's {@link ConstructorMapper}, cached for each list of columns. Without the cache it reads
   * the constructor's annotations for every query, which takes longer than the query. The cache
   * keeps the first query's column mappers, so a column mapper must be a constant.
   */
  private static final class RecordMapper implements RowMapper<Object> {
    private final RowMapper<?> constructorMapper;
    private final Map<List<String>, RowMapper<?>> byColumns = new ConcurrentHashMap<>();

    RecordMapper(Class<?> type) {
      constructorMapper = ConstructorMapper.of(canonicalConstructor(type));
    }

    @Override
    public Object map(ResultSet row, StatementContext context) throws SQLException {
      return specialize(row, context).map(row, context);
    }

    @Override
    public RowMapper<Object> specialize(ResultSet rows, StatementContext context)
        throws SQLException {
      var columns = new ArrayList<String>();
      for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
        columns.add(rows.getMetaData().getColumnLabel(i));
      }
      RowMapper<?> mapper = byColumns.get(columns);
      if (mapper == null) {
        mapper = constructorMapper.specialize(rows, context);
        byColumns.put(columns, mapper);
      }
      return mapper::map;
    }
  }

  private static final class IdArguments extends AbstractArgumentFactory<Id> {
    IdArguments() {
      super(Types.VARCHAR);
    }

    @Override
    protected Argument build(Id id, ConfigRegistry config) {
      return (position, statement, context) ->
          statement.setString(position, withoutNul(id.value()));
    }
  }

  private static final class TextArguments extends AbstractArgumentFactory<String> {
    TextArguments() {
      super(Types.VARCHAR);
    }

    @Override
    protected Argument build(String text, ConfigRegistry config) {
      return (position, statement, context) -> statement.setString(position, withoutNul(text));
    }
  }

  /** PostgreSQL's text cannot hold the NUL character. */
  static String withoutNul(String text) {
    return text.replace('\0', '\uFFFD');
  }
}
