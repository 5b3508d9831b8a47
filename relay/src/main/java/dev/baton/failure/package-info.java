/**
 * The exception that carries an error code and a message to the tool, route or command that reports
 * it.
 */
package dev.baton.failure;
