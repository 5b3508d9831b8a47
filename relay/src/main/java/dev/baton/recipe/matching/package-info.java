/** Matches a task's text to stored wordings, by aligning their words and by an embedding model. */
package dev.baton.recipe.matching;
