/** Timers on an injected clock. */
package dev.baton.time;
