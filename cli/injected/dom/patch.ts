const undo: (() => void)[] = [];

export function define(owner: object, key: string, descriptor: PropertyDescriptor): void {
  const before = Object.getOwnPropertyDescriptor(owner, key);
  Object.defineProperty(owner, key, { configurable: true, ...descriptor });
  undo.push(() => (before ? Object.defineProperty(owner, key, before) : Reflect.deleteProperty(owner, key)));
}

export function replace(owner: object, key: string, value: unknown): void {
  define(owner, key, { value, writable: true });
}

/** Watches calls of a method, where the browser has it. */
export function afterCall<Self, Result>(
  owner: object | undefined,
  key: string,
  observe: (result: Result, self: Self, args: unknown[]) => void,
): void {
  const original: unknown = owner && Reflect.get(owner, key);
  if (!owner || typeof original !== "function") return;
  const apply = (method: CallableFunction, self: Self, args: unknown[]): Result => {
    const result: Result = Reflect.apply(method, self, args);
    observe(result, self, args);
    return result;
  };
  replace(owner, key, new Proxy(original, { apply }));
}

export function afterNew<Made extends object>(
  name: string,
  observe: (made: Made, args: unknown[]) => void,
): void {
  const construct = (original: NewableFunction, args: unknown[], subclass: NewableFunction): Made => {
    const made: Made = Reflect.construct(original, args, subclass);
    observe(made, args);
    return made;
  };
  replace(window, name, new Proxy(Reflect.get(window, name), { construct }));
}

export function unpatch(): void {
  for (const restore of undo.splice(0).reverse()) restore();
}
