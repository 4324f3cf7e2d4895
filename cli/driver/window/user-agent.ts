// A headless browser says so in its user agent and client hints, and some apps answer with "browser not supported".
import type { CDPSession } from "playwright";

const HEADLESS = /HeadlessChrome\/(\d+)[\d.]*/;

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
      platform: /Windows/.test(original) ? "Windows" : /Macintosh/.test(original) ? "macOS" : "Linux",
      platformVersion: "",
      architecture: "x86",
      bitness: "64",
      model: "",
      mobile: false,
    },
  });
}
