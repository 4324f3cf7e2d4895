const caches: Map<unknown, unknown>[] = [];
let caching = false;

/** Runs code that only reads the DOM, with every `cachedRead` cached until it returns. */
export function withReadCache<Result>(read: () => Result): Result {
  if (caching) return read();
  caching = true;
  try {
    return read();
  } finally {
    caching = false;
    for (const memory of caches) memory.clear();
  }
}

export function memoize<Key, Value>(
  compute: (key: Key) => Value,
  known = new Map<Key, Value>(),
): (key: Key) => Value {
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** Inside `withReadCache`, each result is computed once and shared, so callers must not change it. */
export function cachedRead<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  const recall = memoize(compute, known);
  caches.push(known);
  return (key) => (caching ? recall(key) : compute(key));
}
