/** URLs, hosts and sites, parsed as a browser parses them. */
package dev.baton.url;
