/** The operator's web console: sign-in, sessions, and the checks on every page and form. */
package dev.baton.console;
