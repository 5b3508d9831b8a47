/** The console's pages, one class for each section. */
package dev.baton.console.pages;
