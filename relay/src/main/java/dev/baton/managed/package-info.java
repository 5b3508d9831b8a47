/**
 * The browsers that the relay runs: it starts a Chromium with the extension when one is wanted, and
 * stops it when it is idle.
 */
package dev.baton.managed;
