/** OAuth 2.1 for hosted MCP clients: registration, approval by the operator, and tokens. */
package dev.baton.oauth;
