package dev.baton.tools;

import dev.baton.protocol.Result;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link Reply} in the form in which it travels between relays. */
record ForwardedReply(Map<String, Object> fields, Result.@Nullable Image image) {
  static ForwardedReply of(Reply reply) {
    return new ForwardedReply(reply.fields(), reply.image().orElse(null));
  }
}
