package dev.baton.recipe;

import java.util.List;

/**
 * What an element looked like, by which to find it again after a redesign. What it lacks is empty.
 *
 * @param name its accessible name
 * @param field its name in its form
 * @param href where it leads
 * @param neighbours the words around it, nearest first
 */
public record Fingerprint(
    String tag,
    String role,
    String name,
    String id,
    String text,
    String field,
    String href,
    List<String> neighbours) {}
