/** The data folder and the database, with its migrations. */
package dev.baton.store;
