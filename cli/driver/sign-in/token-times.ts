import type { SessionState } from "../session/context.js";
import type { SignIn } from "./state.js";

const JWT = /eyJ[\w-]+\.(eyJ[\w-]+)\./g;

function readClaims(payload: string): Record<string, unknown> {
  try {
    return JSON.parse(Buffer.from(payload, "base64url").toString());
  } catch {
    return {};
  }
}

/** How a stored token's times do not fit the page's clock, if they do not. */
export async function findTokenConflict(
  { pages }: SessionState,
  stored?: SignIn,
): Promise<string | undefined> {
  const pageTime = await pages.main.page.evaluate(() => Date.now()).catch(() => Date.now());
  for (const [, payload = ""] of JSON.stringify([stored?.cookies, stored?.origins]).matchAll(JWT)) {
    const claims = readClaims(payload);
    const time = (name: string): number => Number(claims[name]) * 1000;
    const early = ["nbf", "iat"].find((name) => time(name) > pageTime);
    if (early) return `is not valid yet: its \`${early}\` is later`;
    if (time("exp") < pageTime && time("exp") > Date.now()) return "has expired: its `exp` is earlier";
  }
  return undefined;
}

/** A sentence on why the page's clock may keep a sign-in from holding. It is empty when that cannot be the cause. */
export async function clockAdvice(state: SessionState, stored?: SignIn): Promise<string> {
  const { clock = "now" } = state.project.manual;
  if (clock === "real") return "";
  const remedy = "Set `clock: real` in manual.yaml, or give the server the same time.";
  const conflict = await findTokenConflict(state, stored);
  if (conflict) return ` By the page's \`clock\`, the app's token ${conflict}. ${remedy}`;
  return clock === "now"
    ? ""
    : ` If the app holds a token's \`nbf\` or \`exp\` against the page's time, the fixed \`clock\` is the cause. ${remedy}`;
}
