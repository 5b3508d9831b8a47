/** Handoffs: an agent's request that the person take over a page, from the request to its end. */
package dev.baton.handoff;
