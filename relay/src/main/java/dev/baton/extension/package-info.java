/** The built extension, which the jar carries. */
package dev.baton.extension;
