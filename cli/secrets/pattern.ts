/** A regular expression's source and flags. */
export type Finder = [source: string, flags: string];

/** A short secret is matched as a whole word only, or `80` would be found in every price and `Mina` in "Terminal". */
const SHORT = /^(.{1,3}|[a-z]{1,7})$/i;

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/**
 * A regular expression's source that finds a secret as an app might echo it: spaced differently and,
 * with the `iu` flags, in another letter case.
 */
export function secretSource(secret: string): string {
  const bare = secret.replace(/\s+/g, "");
  const source = [...bare].map(literal).join(bare.length < 4 ? " ?" : "[\\s\\u00ad\\u200b]*");
  return SHORT.test(bare) && /^\w/.test(bare) ? `(?<![a-z0-9])${source}(?![a-z0-9])` : source;
}
