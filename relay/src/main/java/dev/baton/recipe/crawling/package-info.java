/** Finds a site's searches, forms and navigation by reading its public pages. */
package dev.baton.recipe.crawling;
