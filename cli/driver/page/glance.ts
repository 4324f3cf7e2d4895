const memories: Map<unknown, unknown>[] = [];
let glancing = false;

/** Does reading that changes nothing, and so need not ask the browser anything twice. */
export function atAGlance<Result>(look: () => Result): Result {
  if (glancing) return look();
  glancing = true;
  try {
    return look();
  } finally {
    glancing = false;
    for (const memory of memories) memory.clear();
  }
}

export function remembered<Key, Value>(
  compute: (key: Key) => Value,
  known = new Map<Key, Value>(),
): (key: Key) => Value {
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** Within a glance each answer is worked out once, and is shared: it must not be changed. */
export function perGlance<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  const recall = remembered(compute, known);
  memories.push(known);
  return (key) => (glancing ? recall(key) : compute(key));
}
