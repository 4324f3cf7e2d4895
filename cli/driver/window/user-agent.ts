// A headless browser says so in its user agent and client hints, and some apps answer with "browser not supported".
import type { CDPSession } from "playwright";

const HEADLESS = /HeadlessChrome\/(\d+)[\d.]*/;
const PLATFORMS = { Android: /Android/, iOS: /iPhone|iPad/, Windows: /Windows/, macOS: /Macintosh/ };

/** As the same browser gives it when it has a window. */
export function headedUserAgent(userAgent: string): string {
  return userAgent.replace(HEADLESS, "Chrome/$1.0.0.0");
}

/** Playwright's `userAgent` option leaves the headless shell's brand in the client hints. */
export function overrideUserAgent(cdp: CDPSession, original: string, locale: string): Promise<unknown> {
  const [, full = "", major = ""] = /Chrome\/((\d+)[\d.]*)/.exec(original) ?? [];
  const brands = (version: string, filler: string) => [
    { brand: "Not:A-Brand", version: filler },
    { brand: "Chromium", version },
  ];
  return cdp.send("Emulation.setUserAgentOverride", {
    userAgent: headedUserAgent(original),
    acceptLanguage: locale,
    userAgentMetadata: {
      brands: brands(major, "8"),
      fullVersionList: brands(full, "8.0.0.0"),
      platform: Object.entries(PLATFORMS).find(([, pattern]) => pattern.test(original))?.[0] ?? "Linux",
      platformVersion: "",
      architecture: "x86",
      bitness: "64",
      model: "",
      mobile: /\bMobile\b/.test(original),
    },
  });
}
