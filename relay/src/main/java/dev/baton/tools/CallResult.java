package dev.baton.tools;

import dev.baton.audit.AuditEvent;
import dev.baton.protocol.Result;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Reply} and its audit event, in the form in which they travel between relays.
 *
 * @param refused whether the call failed the dispatcher's checks
 */
record CallResult(
    Map<String, Object> fields, Result.@Nullable Image image, AuditEvent event, boolean refused) {}
