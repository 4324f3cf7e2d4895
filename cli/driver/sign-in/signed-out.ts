import { definitionFor, isKind } from "../../manifest/actions/index.js";
import { type LocalTarget, localTarget, namedBy, referredBy } from "../../manifest/targets.js";
import { matchesLocked } from "../../record/health.js";
import type { ElementInfo, StepRecord, TargetSnapshot } from "../../record/record.js";
import type { SessionState } from "../session/context.js";
import { findMatches, locate } from "../targets/locate.js";
import type { SignIn } from "./state.js";

const SIGN_IN =
  /^((sign|log)[ -]?(in|on)( (to|with|as) .*)?|登入|登錄|登录|ログイン|サインイン|로그인|anmelden|einloggen|se connecter|connexion|iniciar sesión|entrar|accedi|inloggen|войти|تسجيل الدخول)$/i;
/** In a label, a test id or an address. */
export const SESSION_WORDS =
  /(sign|log)[ _-]?(in|on|out|off)(?![a-z])|switch (user|account)|\block (screen|session)|登入|登錄|登录|登出|退出|注销|ログイン|ログアウト|サインイン|サインアウト|로그인|로그아웃|a[bn]melden|ausloggen|déconne|cerrar sesión|\bsair\b|\besci\b|uitloggen|выйти|تسجيل الخروج/i;

/** The other buttons of a sign-in page. */
const FORM_EXTRAS =
  /^$|(sign|log) ?(in|on|up)|continue with|password|register|account|sso|google|microsoft|apple|github|cookie|accept|language/i;

/** Elements that show together only to someone who is signed out. */
export type SignedOutView = TargetSnapshot[];

/** From a role's steps: the first form that they fill in, and the "Sign in" control that leads to it. */
export function signedOutViews(steps: StepRecord[]): { form?: SignedOutView; opener?: SignedOutView } {
  const actions = steps.filter((step) => isKind(step, "operate"));
  const enters = (step: StepRecord): boolean => definitionFor(step).entersValue !== undefined;
  const start = actions.findIndex(enters);
  const end = actions.findIndex(
    (step, index) =>
      index > start && !enters(step) && !/check/.test(step.snapshots[0]?.fingerprint.role ?? ""),
  );
  const form =
    start < 0
      ? []
      : actions.slice(start, end < 0 ? undefined : end + 1).flatMap(({ snapshots }) => snapshots[0] ?? []);
  const opener = actions
    .slice(0, start < 0 ? undefined : start)
    .flatMap(({ snapshots }) => snapshots[0] ?? [])
    .find(({ fingerprint }) => SIGN_IN.test(fingerprint.label));
  return { form: form.length > 0 ? form : undefined, opener: opener && [opener] };
}

async function describeMatches(
  { pages, inspector }: SessionState,
  target: LocalTarget,
): Promise<ElementInfo[]> {
  return inspector.describe(pages.current, await findMatches(pages.current, target));
}

/** The view's elements, if all are on screen with their labels. Another form may have the same fields, but not under the same heading. */
export async function findView(state: SessionState, view: SignedOutView): Promise<ElementInfo[] | undefined> {
  const found: ElementInfo[] = [];
  for (const { target, fingerprint } of view) {
    const match = (await describeMatches(state, target)).find(
      ({ fingerprint: { label, heading = "" } }) =>
        matchesLocked(fingerprint.label, label) && matchesLocked(fingerprint.heading ?? "", heading),
    );
    if (!match) return undefined;
    found.push(match);
  }
  return found;
}

/**
 * Whether a sign-in form stands beside the app's own controls, with no error on screen. Such a page shows
 * the form whoever is signed in.
 */
export async function isPartOfPage(
  { pages, inspector }: SessionState,
  form: ElementInfo[],
): Promise<boolean> {
  const bridge = pages.current;
  const { elements, dialog, width, height } = await inspector.screen(bridge);
  const { indicators } = await bridge.call(bridge.main, "contents", { x: 0, y: 0, width, height }, []);
  const others = elements.filter(
    ({ control, role, label }) =>
      control &&
      !/^(link|checkbox|switch|combobox)$/.test(role) &&
      !FORM_EXTRAS.test(label) &&
      !form.some((each) => each.label === label),
  );
  return dialog === undefined && others.length >= 2 && !indicators.some(({ kind }) => kind === "error");
}

/** Whether the role's `verify` is in the page. Without one, it never is. */
export async function showsVerify({ project, edition, pages }: SessionState, role: string): Promise<boolean> {
  const verify = project.manual.roles?.[role]?.verify;
  if (!verify) return false;
  const matches = await locate(pages.current, [localTarget(referredBy(verify), edition)]);
  return matches.flat().some(({ state }) => state !== "hidden");
}

/** The button that would sign in, if the screen asks for that: by the role's own steps, or else by one password field. */
export async function findSignInButton(
  state: SessionState,
  signIn: SignIn,
): Promise<ElementInfo | undefined> {
  if (signIn.formStays) return undefined;
  for (const view of signIn.signedOutViews ?? []) {
    const found = await findView(state, view);
    if (found) return found.at(-1);
  }
  const bridge = state.pages.current;
  if ((await findMatches(bridge, { css: "input[type=password]" })).length !== 1) return undefined;
  if (await showsVerify(state, signIn.role)) return undefined;
  const { elements, headings } = await state.inspector.screen(bridge);
  const buttons = elements.filter(({ role }) => role === "button");
  const titled = headings.some((heading) => SIGN_IN.test(heading));
  return buttons.find(({ label }) => SIGN_IN.test(label)) ?? (titled ? buttons.at(-1) : undefined);
}

/** Whether one of these steps acts on the button or points it out. */
export async function namesButton(
  state: SessionState,
  steps: Parameters<typeof namedBy>[0][],
  button: ElementInfo,
): Promise<boolean> {
  for (const named of steps.flatMap((step) => namedBy(step) ?? [])) {
    const matches = await describeMatches(state, localTarget(named, state.edition));
    if (matches.some(({ box }) => box.x === button.box.x && box.y === button.box.y)) return true;
  }
  return false;
}
