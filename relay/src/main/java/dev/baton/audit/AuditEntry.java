package dev.baton.audit;

import java.time.Instant;

/**
 * One row of the audit trail.
 *
 * @param number rises with each entry; 0 until it is stored
 * @param times how many identical events the entry counts
 */
public record AuditEntry(long number, Instant at, AuditEvent event, long times) {}
