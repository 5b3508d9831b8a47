/** Runs a recipe's steps in the browser, and stores the position so that a run can resume. */
package dev.baton.recipe.running;
