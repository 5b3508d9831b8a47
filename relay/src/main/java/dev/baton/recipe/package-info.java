/** Recipes, which are stored routes through a site: their data types, validation and storage. */
package dev.baton.recipe;
