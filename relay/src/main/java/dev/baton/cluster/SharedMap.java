package dev.baton.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A bounded map in memory, of which every relay has a copy. It is for what must not be stored. An
 * entry can be missing or out of date on a relay that could not be reached.
 */
public final class SharedMap<V> {
  private final Class<V> type;
  private final Map<String, V> entries;
  private final BiConsumer<String, @Nullable V> onChange;

  SharedMap(Class<V> type, Map<String, V> entries, BiConsumer<String, @Nullable V> onChange) {
    this.type = type;
    this.entries = entries;
    this.onChange = onChange;
  }

  public Optional<V> find(Object key) {
    return Optional.ofNullable(entries.get(key.toString()));
  }

  public void put(Object key, V value) {
    entries.put(key.toString(), value);
    onChange.accept(key.toString(), value);
  }

  public void remove(Object key) {
    if (entries.remove(key.toString()) != null) {
      onChange.accept(key.toString(), null);
    }
  }

  Map<String, V> entries() {
    return entries;
  }

  /** Applies another relay's change, or with {@code replace} false only fills a gap. */
  void apply(String key, JsonNode value, boolean replace) {
    if (value.isNull()) {
      entries.remove(key);
    } else if (replace || !entries.containsKey(key)) {
      entries.put(key, PeerFrame.JSON.convertValue(value, type));
    }
  }
}
