/** Random ids and secrets, their hashes, and the bearer tokens that carry them. */
package dev.baton.token;
