/**
 * The tool definitions, and the dispatcher that checks and runs every call. Nothing here depends on
 * a transport.
 */
package dev.baton.tools;
