/**
 * Which agent owns which page, the commands sent to a page, and the guard against a repeated input.
 */
package dev.baton.browsing;
