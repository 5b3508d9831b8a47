/**
 * HTTP requests to URLs that someone else chose, restricted to public addresses and allowed hosts.
 */
package dev.baton.outbound;
