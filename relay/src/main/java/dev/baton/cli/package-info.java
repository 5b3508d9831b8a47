/** The command line: parses commands and flags, and prints results as text or JSON. */
package dev.baton.cli;
