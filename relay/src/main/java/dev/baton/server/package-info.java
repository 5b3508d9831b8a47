/**
 * Builds and runs the relay: its settings, the wiring of its parts, background jobs and shutdown.
 */
package dev.baton.server;
