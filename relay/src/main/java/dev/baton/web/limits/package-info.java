/** Limits on what one client may use of the relay: request rate, memory, connections and time. */
package dev.baton.web.limits;
