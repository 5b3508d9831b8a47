package dev.baton.oauth;

import com.nimbusds.oauth2.sdk.util.URLUtils;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a query or posted form, by OAuth's rules: an empty parameter counts as absent,
 * and only {@code resource} may repeat.
 */
record Form(Map<String, List<String>> parameters) {
  static Form parse(String encoded) {
    Map<String, List<String>> given;
    try {
      given = URLUtils.parseParameters(encoded);
    } catch (IllegalArgumentException e) {
      throw new OAuthException("invalid_request", "The parameters are not URL-encoded.");
    }
    var parameters = new LinkedHashMap<String, List<String>>();
    given.forEach(
        (name, all) -> {
          List<String> values = all.stream().filter(value -> !value.isBlank()).toList();
          if (values.size() > 1 && !name.equals("resource")) {
            throw new OAuthException("invalid_request", "A parameter is repeated: " + name);
          }
          if (!values.isEmpty()) {
            parameters.put(name, values);
          }
        });
    return new Form(parameters);
  }

  @Nullable String get(String name) {
    List<String> values = parameters.get(name);
    return values == null ? null : values.get(0);
  }

  String required(String name) {
    String value = get(name);
    if (value == null) {
      throw new OAuthException("invalid_request", name + " is required.");
    }
    return value;
  }

  /**
   * Checks the {@code resource} parameter (RFC 8707). Older clients omit it, which is allowed
   * because the relay is the only resource.
   */
  void requireOwnResource(Issuer issuer) {
    if (!parameters.getOrDefault("resource", List.of()).stream().allMatch(issuer::isResource)) {
      throw new OAuthException("invalid_target", "The only resource is " + issuer.audience());
    }
  }
}
