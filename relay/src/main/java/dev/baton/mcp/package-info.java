/**
 * The MCP transport: Streamable HTTP without sessions, in front of the SDK. The tools are in {@code
 * tools}.
 */
package dev.baton.mcp;
