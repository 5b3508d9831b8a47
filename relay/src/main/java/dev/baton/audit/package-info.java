/**
 * The audit trail. Entries are queued and written in batches, so no tool call waits for the disk.
 */
package dev.baton.audit;
