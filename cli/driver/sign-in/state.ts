import type { BrowserContext, Frame } from "playwright";
import type { ChapterRecord } from "../../record/record.js";
import type { AppWindow } from "../window/window.js";
import type { SignedOutView } from "./signed-out.js";

type Stored = Awaited<ReturnType<BrowserContext["storageState"]>>;
export type Items = { name: string; value: string }[];

export interface OriginState {
  origin: string;
  localStorage: Items;
  sessionStorage: Items;
  /** In Playwright's own form. */
  indexedDB?: unknown[];
}

/** All that the browser kept of a role's sign-in. */
export interface SignIn {
  role: string;
  /** What was secret while signing in, and so stays secret in the role's chapters. */
  secrets: string[];
  cookies: Stored["cookies"];
  origins: OriginState[];
  /** The role's steps and then its `verify`, when steps signed it in. */
  record?: ChapterRecord;
  /** The app shows its sign-in form also to those who are signed in. */
  formStays?: boolean;
  signedOutViews?: SignedOutView[];
  /** It was made for this one window, because the role's earlier sign-in had ended. */
  renewed?: boolean;
}

/** What a window has stored at this moment. `lastStorage` stands in for the session storage of pages that have closed. */
export async function captureSignIn(
  window: AppWindow,
  role: string,
  secrets: string[],
  lastStorage: OriginState[] = [],
): Promise<SignIn> {
  const { context } = window;
  // Playwright reads an origin that is not on screen through a page of its own, which a desktop app cannot open.
  const stored = window.desktop
    ? { cookies: await context.cookies().catch(() => []), origins: [] }
    : await context.storageState({ indexedDB: true });
  const origins = new Map<string, OriginState>(
    stored.origins.map((each) => [each.origin, { ...each, sessionStorage: [] }]),
  );
  for (const { origin, sessionStorage } of lastStorage) {
    origins.set(origin, { origin, localStorage: [], ...origins.get(origin), sessionStorage });
  }
  for (const live of await storageOnScreen(window))
    origins.set(live.origin, { ...origins.get(live.origin), ...live });
  return { role, secrets, cookies: stored.cookies, origins: [...origins.values()] };
}

/** Local and session storage of each open frame, the main page's last. */
export async function storageOnScreen({ desktop, page, context }: AppWindow): Promise<OriginState[]> {
  const frames = (desktop ? [page] : context.pages().toReversed()).flatMap((each) => each.frames());
  return (await Promise.all(frames.map(storageIn))).filter((state) => state !== undefined);
}

/** Nothing for a frame that is barred from storage, or has just gone. */
async function storageIn(frame: Frame): Promise<OriginState | undefined> {
  if (frame.url() === "" || frame.url().startsWith("about:")) return undefined;
  const read = (): OriginState => {
    const listItems = (storage: Storage): Items =>
      Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "").map((name) => ({
        name,
        value: storage.getItem(name) ?? "",
      }));
    const origin = `${location.protocol}//${location.host}`;
    return { origin, localStorage: listItems(localStorage), sessionStorage: listItems(sessionStorage) };
  };
  return frame.evaluate(read).catch(() => undefined);
}
