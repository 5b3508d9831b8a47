/**
 * A bridge between an MCP client that uses standard streams and a relay, and the client of {@code
 * baton call}.
 */
package dev.baton.stdio;
