/** HTTP requests to untrusted URLs, restricted to public addresses and allowed hosts. */
package dev.baton.outbound;
