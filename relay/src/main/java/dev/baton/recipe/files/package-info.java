/**
 * Imports and exports recipes: Baton's own format, DevTools Recorder files and lists of search
 * URLs.
 */
package dev.baton.recipe.files;
