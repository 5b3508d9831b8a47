/** The operator's changes, shared by the command line and the console. Each one is audited. */
package dev.baton.admin;
