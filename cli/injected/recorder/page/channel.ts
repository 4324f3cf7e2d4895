import type { PageMessage, RecorderSettings } from "../messages.js";

const NATIVE_BINDING = "__playwright__binding__";
const PLACEHOLDER = "MESSAGE";
// Taken before the app can replace them.
const { stringify } = JSON;
const { setPrototypeOf, hasOwn } = Object;
const { isArray } = Array;

let transmit: ((text: string) => void) | undefined;

/**
 * Playwright's function passes its arguments through code that the page can replace, which would show it the token.
 * So that function is called once, before the app's first script, for the form of its message, and from then on the
 * browser's own binding is called directly.
 */
export function openChannel({ name, token }: RecorderSettings): void {
  const exposed: (token: string, text: string) => void = Reflect.get(window, name);
  const native: ((payload: string) => void) | undefined = Reflect.get(window, NATIVE_BINDING);
  Reflect.deleteProperty(window, name);
  transmit = (text) => exposed(token, text);
  if (!native) return;
  Reflect.set(window, NATIVE_BINDING, (payload: string) => {
    const [before, after] = payload.split(stringify(PLACEHOLDER));
    transmit = (text) => native(`${before}${stringify(text)}${after}`);
  });
  exposed(token, PLACEHOLDER);
  Reflect.set(window, NATIVE_BINDING, native);
}

export function closeChannel(): void {
  transmit = undefined;
}

/** A copy without prototypes, through which a page's `toJSON` could change it. */
function bare(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const copy = setPrototypeOf(isArray(value) ? [] : {}, null);
  for (const key in value) if (hasOwn(value, key)) copy[key] = bare(value[key as keyof object]);
  return copy;
}

export function send(message: PageMessage): void {
  transmit?.(stringify(bare(message)));
}
