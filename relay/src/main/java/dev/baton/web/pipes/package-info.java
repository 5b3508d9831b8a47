/**
 * Joins a device's WebSocket to one from its browser's extension. The two ends encrypt what they
 * send, and the relay neither reads nor keeps it.
 */
package dev.baton.web.pipes;
