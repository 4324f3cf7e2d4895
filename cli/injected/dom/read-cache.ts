const caches: Map<unknown, unknown>[] = [];
let caching = false;

/** Does reading that changes nothing, and so need not ask the browser anything twice. */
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

/** Within a glance each answer is worked out once, and is shared: it must not be changed. */
export function cachedRead<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  const recall = memoize(compute, known);
  caches.push(known);
  return (key) => (caching ? recall(key) : compute(key));
}
