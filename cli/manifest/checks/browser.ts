import { findDevice, knownDevices } from "../loading/devices.js";
import type { ManualFile } from "../schema/manual.js";
import { advice, closestWord } from "../suggest.js";
import type { YamlCursor } from "../yaml/cursor.js";
import type { DeclaredNames } from "./known.js";

/** `device`, `permissions` and `geolocation`. */
export function checkBrowserSettings(manual: ManualFile, place: YamlCursor, known: DeclaredNames): void {
  checkDevice(manual.device, place.below("device"));
  for (const name of known.variants ?? [])
    checkDevice(manual.variants?.[name]?.device, place.below("variants", name, "device"));
  if (
    place.below("permissions").isValid() &&
    manual.permissions?.includes("geolocation") &&
    !manual.geolocation
  ) {
    const message = "This permission needs `geolocation` too, such as { latitude: 48.2, longitude: 16.4 }.";
    place.below("permissions", manual.permissions.indexOf("geolocation")).error("MISSING_KEY", message);
  }
  if (!place.below("app").isValid() || (manual.app.mode ?? "web") === "web") return;
  for (const key of ["device", "permissions", "geolocation"] as const) {
    if (manual[key] === undefined) continue;
    place
      .below(key)
      .error("INVALID_VALUE", `"${key}" applies to a browser, and not to a desktop app. Remove it.`);
  }
}

function checkDevice(name: string | undefined, place: YamlCursor): void {
  if (name === undefined || !place.isValid() || findDevice(name)) return;
  const suggestion = closestWord(name, Object.keys(knownDevices()));
  const hint = suggestion
    ? advice(suggestion, [])
    : "Use a name from Playwright's list, such as Pixel 7, iPhone 15 or iPad Mini.";
  place.error("INVALID_VALUE", `There is no device "${name}". ${hint}`, { suggestion });
}
