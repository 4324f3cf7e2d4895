import { stablePath, stableText } from "../../record/stable.js";

/** What a cancelled or failed request makes a script throw. The request itself is judged instead. */
const NOT_THE_SCRIPTS_FAULT = /^AbortError\b|Failed to fetch$|ResizeObserver loop|\bNetwork Error$/;
/** Frameworks catch what a component throws, and log it with its stack. */
const LOGGED_EXCEPTION = /\b((?:Type|Reference|Range|Syntax)Error: .*)\n\s+at /;
const SOCKET_FAILURE = /^WebSocket connection to '(.*?)' failed/;

/** The same for one load in every run. `path` has its origin in front when that is not the app's. */
export function loadName(method: string, path: string): string {
  // A bundler's hash, as in `index-Bq3x_9aZ.js`, changes with each build.
  const unhashed = path.replace(/[-.](?=[\w-]*[A-Z\d])[\w-]{8}(?=\.(m?js|css|woff2?)$)/, "-*");
  return `${method} ${stablePath(unhashed)}`;
}

/** The same for one error in every run and build, or nothing when it is no fault of the script's. */
export function scriptErrorName(message: string): string | undefined {
  const [line = ""] = message.trim().split("\n");
  if (NOT_THE_SCRIPTS_FAULT.test(line)) return undefined;
  return (
    stableText(line.replace(/(https?:\/\/[^\s?#]*)[?#]\S*/g, "$1"))
      .replace(/\d+/g, "*")
      // A minifier renames variables with each build.
      .replace(/(?<![\w$])[\w$]{1,3}(?=\.[\w$]| is not )/g, "*")
      .slice(0, 200)
  );
}

export function loggedException(text: string): string | undefined {
  return LOGGED_EXCEPTION.exec(text)?.[1];
}

export function failedSocket(text: string): string | undefined {
  const url = SOCKET_FAILURE.exec(text)?.[1];
  // A development server's reload channel brings nothing to the screen.
  return url && !/hmr|livereload/.test(url) ? url.replace(/^ws/, "http") : undefined;
}
