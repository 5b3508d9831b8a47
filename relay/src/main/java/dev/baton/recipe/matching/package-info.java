/** Matches a task's text to stored wordings, by English rules and an embedding model. */
package dev.baton.recipe.matching;
