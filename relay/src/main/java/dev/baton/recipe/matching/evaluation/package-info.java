/** Measures the matcher on a file of tasks, for {@code baton recipes eval}. */
package dev.baton.recipe.matching.evaluation;
