/**
 * Caches a function's results until the running script ends. The page cannot change before then, and a snapshot queries
 * the same ancestors and roots for every field.
 */
export function cachePerTask<K, V>(compute: (key: K) => V): (key: K) => V {
  const results = new Map<K, V>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined) return known;
    if (results.size === 0) queueMicrotask(() => results.clear());
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as V;
  };
}
