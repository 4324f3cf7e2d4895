import picomatch from "picomatch";

export type RequestMatcher = (request: { method: string; url: string }) => boolean;

/** The two parts of `POST /api/cameras/*`. The method is absent when any will do. */
export function splitPattern(pattern: string): { method?: string; address: string } {
  const [, method, address = ""] = /^(?:([A-Za-z]+|\*)\s+)?(.*)$/s.exec(pattern.trim()) ?? [];
  return { method: method === "*" ? undefined : method?.toUpperCase(), address };
}

/** A glob for the path matches at any origin. The query string and a final slash make no difference. */
export function matcherFor(pattern: string): RequestMatcher {
  const { method, address } = splitPattern(pattern);
  const bare = withoutFinalSlash(address.replace(/[?#].*/s, ""));
  const glob = /^(\/|\*|[\w*]+:\/\/)/.test(bare) ? bare : `/${bare}`;
  // Brackets of these kinds are plain characters in an address, such as OData's `/Cameras(7)`.
  const literal = glob.replace(/[()[\]|+]/g, "\\$&");
  const matches = picomatch(literal, { dot: true, nonegate: true, noextglob: true, windows: false });
  return (request) =>
    (method === undefined || method === request.method.toUpperCase()) &&
    spellings(request.url).some((form) => matches(form));
}

function spellings(url: string): string[] {
  const { protocol, host, pathname } = new URL(url);
  const path = withoutFinalSlash(pathname);
  return [path, decoded(path)].flatMap((form) => [form, withoutFinalSlash(`${protocol}//${host}${form}`)]);
}

function withoutFinalSlash(path: string): string {
  return path.replace(/(?<=.)\/$/, "");
}

function decoded(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}
