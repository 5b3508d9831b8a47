package dev.baton.store;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** The data folder or the database cannot be used. The message is for the operator. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Java has no exception type for a full disk, and each system has its own message. */
  private static final Pattern NO_SPACE =
      Pattern.compile("(?i)no space left|not enough space|quota exceeded|file too large");

  /**
   * What can go wrong with the storage of a running relay. The messages name no path, so anyone may
   * see them.
   */
  public enum Fault {
    FULL("The disk that holds Baton's data is full. Free some space there; no restart is needed."),
    DAMAGED(
        "Baton's database is damaged. Stop the relay, and put a backup in its place with: baton restore FILE --force"),
    GONE(
        "Baton's database was deleted, moved or replaced while the relay ran, so what the relay stores now will be lost. Move the file back, or else stop the relay and run: baton restore FILE"),
    FAILING(
        "Baton's data cannot be read or written. Check that its disk is not full or failing, and that this user may write there."),
    BUSY("Another program has kept Baton's database locked. Close it, and try again."),
    UNREACHABLE(
        "The relay cannot reach its database. Try again shortly; handoffs are kept, and a Done is not lost."),
    DATABASE_FULL(
        "The disk of Baton's database server is full. Free some space there; no restart is needed."),
    OVERLOADED("Baton's database is too busy just now. Try again shortly.");

    public final String message;

    Fault(String message) {
      this.message = message;
    }

    /** Finds a fault of the disk or the database in the chain of causes. */
    public static Optional<Fault> findIn(Throwable thrown) {
      return Throwables.getCausalChain(thrown).stream()
          .flatMap(cause -> Optional.ofNullable(of(cause)).stream())
          .findFirst();
    }

    private static @Nullable Fault of(Throwable cause) {
      if (cause instanceof StoreException known) {
        return known.fault;
      }
      if (cause instanceof SQLiteException sqlite) {
        // The low byte of an extended result code is the primary one.
        return switch (SQLiteErrorCode.getErrorCode(sqlite.getResultCode().code & 0xff)) {
          case SQLITE_FULL -> FULL;
          case SQLITE_CORRUPT, SQLITE_NOTADB -> DAMAGED;
          case SQLITE_IOERR, SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_PERM -> FAILING;
          case SQLITE_BUSY -> BUSY;
          default -> null;
        };
      }
      if (cause instanceof SQLException postgres) {
        return ofPostgres(postgres);
      }
      return cause instanceof IOException && NO_SPACE.matcher("" + cause.getMessage()).find()
          ? FULL
          : null;
    }

    private static @Nullable Fault ofPostgres(SQLException cause) {
      String state = Strings.nullToEmpty(cause.getSQLState());
      // A lost connection, a server that stops or starts, one that has become a standby, and a
      // database that accepts no connections.
      if (state.matches("08...|57P..|25P03|25006|55000")) {
        return UNREACHABLE;
      } else if (state.equals("53100")) {
        return DATABASE_FULL;
      }
      // A lack of resources, a deadlock, a lock's timeout, and the pool's timeout.
      return state.matches("53...|40...|55P03") || cause instanceof SQLTransientConnectionException
          ? OVERLOADED
          : null;
    }
  }

  private final @Nullable Fault fault;

  public StoreException(String message, @Nullable Throwable cause) {
    this(message, null, cause);
  }

  public StoreException(String message, @Nullable Fault fault, @Nullable Throwable cause) {
    super(message, cause);
    this.fault = fault;
  }

  /** Says what could not be done, then why, and how to fix it where that is known. */
  public static StoreException because(String what, Exception cause) {
    String why =
        Fault.findIn(cause)
            .map(fault -> fault.message)
            .orElseGet(
                () ->
                    cause instanceof AccessDeniedException
                        ? "This user may not use " + cause.getMessage() + "."
                        : cause.getClass().getSimpleName() + ": " + cause.getMessage());
    return new StoreException(what + ". " + why, cause);
  }
}
