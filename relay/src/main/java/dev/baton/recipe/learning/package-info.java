/** Turns the journal of an agent's work on a page into a recipe. */
package dev.baton.recipe.learning;
