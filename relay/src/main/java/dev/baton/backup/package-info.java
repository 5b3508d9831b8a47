/** Writes a backup of the database, checks one, and restores one. */
package dev.baton.backup;
