/** Passes an HTTP request on to the relay that has what it needs on its disk or in its memory. */
package dev.baton.web.forwarding;
