/**
 * The browsers' WebSocket connections: the handshake, pending calls, and the events that browsers
 * report.
 */
package dev.baton.connection;
