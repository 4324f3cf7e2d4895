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

/** A sentence on why the page's clock may keep a sign-in from holding. It is empty when that cannot be the cause. */
export async function clockAdvice({ project, pages }: SessionState, stored?: SignIn): Promise<string> {
  const { clock } = project.manual;
  if (clock === "real") return "";
  const pageTime = await pages.main.page.evaluate(() => Date.now()).catch(() => Date.now());
  const remedy = "Set `clock: real` in manual.yaml, or give the server the same time.";
  for (const [, payload = ""] of JSON.stringify([stored?.cookies, stored?.origins]).matchAll(JWT)) {
    const claims = readClaims(payload);
    const time = (name: string): number => Number(claims[name]) * 1000;
    const early = ["nbf", "iat"].find((name) => time(name) > pageTime);
    if (early)
      return ` By the page's \`clock\`, the app's token is not valid yet: its \`${early}\` is later. ${remedy}`;
    if (time("exp") < pageTime && time("exp") > Date.now())
      return ` By the page's \`clock\`, the app's token has expired: its \`exp\` is earlier. ${remedy}`;
  }
  return clock === undefined || clock === "now"
    ? ""
    : ` If the app holds a token's \`nbf\` or \`exp\` against the page's time, the fixed \`clock\` is the cause. ${remedy}`;
}
