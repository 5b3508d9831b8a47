/**
 * The protocol between relay and extension: JSON text frames on the WebSocket at {@code
 * /extension}.
 *
 * <p>These records are the only hand-edited definition. The extension's {@code wire.ts} is
 * generated from them. A component is required unless it is {@code @Nullable}; a member of a sealed
 * interface carries its snake_case name in {@code type}; times are the relay's epoch milliseconds.
 * Both ends ignore unknown fields, so adding an optional field needs no new version.
 */
@NullMarked
package dev.baton.protocol;

import org.jspecify.annotations.NullMarked;
