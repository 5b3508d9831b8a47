/** Answers the {@code ask} tool with the recipe that fits a task. */
package dev.baton.recipe.asking;
