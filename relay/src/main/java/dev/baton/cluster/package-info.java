/**
 * The relays that share a database: which are running, which one may do a piece of work, and the
 * messages between them. With SQLite there is exactly one.
 */
package dev.baton.cluster;
