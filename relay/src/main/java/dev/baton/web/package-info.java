/**
 * The HTTP server: the Host and Origin check, link pages, file routes and the extension's
 * WebSocket.
 */
package dev.baton.web;
