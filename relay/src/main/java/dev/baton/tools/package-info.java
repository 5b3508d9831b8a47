/**
 * The tools as plain values, and the dispatcher that guards every call. Nothing here depends on a
 * transport.
 */
package dev.baton.tools;
