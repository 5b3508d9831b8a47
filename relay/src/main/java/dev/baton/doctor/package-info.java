/** The read-only checks that {@code baton doctor} runs on an installation. */
package dev.baton.doctor;
