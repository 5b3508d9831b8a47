package dev.baton.recipe;

import java.util.List;

/**
 * An element's attributes, used to find it again after a redesign. A missing attribute is empty.
 *
 * @param name its accessible name
 * @param field its form field name
 * @param href its link target
 * @param neighbours the texts around it, nearest first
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
