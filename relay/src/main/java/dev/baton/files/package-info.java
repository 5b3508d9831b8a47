/** Temporary storage for uploads and downloads, with a quota for each agent. */
package dev.baton.files;
