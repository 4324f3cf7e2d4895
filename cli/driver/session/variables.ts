import { setTimeout as sleep } from "node:timers/promises";
import { definitionFor } from "../../manifest/actions/index.js";
import type { Step } from "../../manifest/schema/step.js";
import { advice, closestWord } from "../../manifest/suggest.js";
import { findVariables, formatVariable, replaceVariables } from "../../manifest/variables.js";
import type { Secrets } from "../../secrets/store.js";
import { failStep } from "./context.js";

/** A code with less time left than this might lapse before the app has checked it, in ms. */
const MIN_CODE_LIFETIME = 3000;

/** By seed, when the period of its last code ends. A server takes each code only once (RFC 6238, 5.2). */
const usedUntil = new Map<string, number>();

/** Before a step or a request: fails for a value that has not been remembered, and makes its one-time codes. */
export async function prepareVariables(
  holder: unknown,
  secrets: Secrets,
  signal: AbortSignal,
): Promise<void> {
  const variables = findVariables(holder);
  for (const { source, name, fallback } of variables) {
    if (source !== "var" || fallback !== undefined || secrets.remembered.has(name)) continue;
    const names = [...secrets.remembered.keys()];
    const hint =
      names.length > 0 ? advice(closestWord(name, names), names) : "Add a `remember` step before this one.";
    failStep("VALUE_NOT_REMEMBERED", `Nothing has been remembered as "${name}". ${hint}`);
  }
  const seeds = new Map(variables.filter(({ source }) => source === "totp").map((each) => [each.name, each]));
  for (const [name, { fallback }] of seeds) {
    const written = formatVariable({ source: "secret", name });
    const seed = secrets.expand(
      fallback === undefined ? written : written.replace("}", () => `:-${fallback}}`),
    );
    const code = await createCode(name, seed, signal);
    secrets.add(code);
    secrets.codes.set(name, code);
  }
}

export function entersRemembered(step: Step): boolean {
  const entered = definitionFor(step).entersValue && { ...step, target: undefined, testid: undefined };
  return findVariables([entered, step.answer]).some(({ source }) => source === "var");
}

/** By the machine's clock, which is the server's too, and not by page time. */
async function createCode(name: string, seed: string, signal: AbortSignal): Promise<string> {
  const { Secret, TOTP, URI } = await import("otpauth");
  let generator: InstanceType<typeof TOTP> | undefined;
  try {
    const parsed = /^\s*otpauth:/i.test(seed)
      ? URI.parse(seed.trim())
      : new TOTP({ secret: Secret.fromBase32(seed.replace(/[\s-]/g, "")) });
    if (parsed instanceof TOTP && parsed.secret.bytes.length > 0) generator = parsed;
  } catch {
    // The library's message quotes a part of the seed.
  }
  if (!generator) {
    const message = `${name} is not the seed of a one-time code. Set it to the Base32 key, or the otpauth://totp/ address, that the app shows for an authenticator.`;
    failStep("ENV_INVALID", message);
  }
  const period = generator.period * 1000;
  const periodStart = Math.floor((Date.now() + Math.min(MIN_CODE_LIFETIME, period / 2)) / period) * period;
  const timestamp = Math.max(periodStart, usedUntil.get(seed) ?? 0);
  usedUntil.set(seed, timestamp + period);
  await sleep(Math.max(0, timestamp - Date.now()), undefined, { signal });
  return generator.generate({ timestamp });
}

/** A remembered value is one part of an address, unless the address begins with it: then it is a link. */
export function expandAddress(written: string, secrets: Secrets): string {
  return replaceVariables(written, (variable) => {
    const value = secrets.expand(variable.written);
    if (variable.source !== "var") return value;
    if (!written.startsWith(variable.written)) return encodeURIComponent(value);
    if (URL.canParse(value) && !/^https?:$/.test(new URL(value).protocol))
      failStep("ACTION_FAILED", `${variable.written} holds an address that is not http or https.`, ["url"]);
    return value;
  });
}
