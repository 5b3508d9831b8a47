/** Updates a recipe's health from runs and agents' reports, and repairs broken recipes. */
package dev.baton.recipe.outcomes;
