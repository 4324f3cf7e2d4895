import picomatch from "picomatch";
import { inLocale } from "../../../manifest/edition.js";
import { namedBy } from "../../../manifest/targets.js";
import { normalizeText } from "../../../record/normalize-text.js";
import { writeTarget } from "../../../report/text.js";
import { failStep, type StepContext } from "../../session/context.js";
import { prepareForDialog } from "../../session/page-faults.js";
import { quoted } from "../../session/quoted.js";
import { expandAddress } from "../../session/variables.js";
import { toScreenElement } from "../../targets/candidates.js";
import { locate, type Match, reachableMatches } from "../../targets/locate.js";
import { failUnresolved } from "../../targets/problems.js";
import { checkSelectors, ownTarget, resolve } from "../../targets/resolve.js";
import { readField } from "../fields.js";
import { type ActionHandler, type Located, locateNothing } from "../handler.js";
import { expectClipboard, expectDialogText } from "./outside-page.js";

async function locateOwnTarget(context: StepContext): Promise<Match[]> {
  const [all = []] = await locate(context.bridge, [ownTarget(context).target]);
  return all;
}

async function locateVisible(context: StepContext): Promise<Located> {
  const own = ownTarget(context);
  return { targets: [{ ...own, found: await resolve(context, own) }] };
}

export const waitFor: ActionHandler<"waitFor"> = {
  async locate(context, { state = "visible" }) {
    if (state === "visible") return locateVisible(context);
    const own = ownTarget(context);
    await checkSelectors(context, [own]);
    context.log(`waiting for ${writeTarget(own.target)} to be ${state}`);
    const isGone = (all: Match[]): boolean =>
      all.every((each) => state === "hidden" && each.state === "hidden");
    if (!isGone(await context.time.until(() => locateOwnTarget(context), isGone)))
      failStep(
        "EXPECT_FAILED",
        `${writeTarget(own.target)} is still ${state === "hidden" ? "visible" : "in the page"}.`,
      );
    return { targets: [] };
  },
  watches: (step) => ((step.state ?? "visible") === "visible" ? [namedBy(step) ?? []].flat() : []),
};

export const wait: ActionHandler<"wait"> = {
  locate: locateNothing,
  async perform(context, { ms = 500 }) {
    prepareForDialog(context);
    await context.time.pass(ms);
  },
  countsTime: true,
};

async function expectUrl(context: StepContext, written: string): Promise<void> {
  const wanted = context.secrets.expand(written);
  const encoded = expandAddress(written, context.secrets);
  const fits = (address: string): boolean => {
    const { pathname, search, hash } = new URL(address);
    const forms = [address, pathname, pathname + search, pathname + hash, pathname + search + hash];
    if (wanted.includes("*") && forms.some((form) => picomatch.isMatch(form, wanted, { dot: true })))
      return true;
    // Every address holds "/", which must therefore mean the front page.
    return wanted === "/"
      ? pathname === "/"
      : [wanted, encodeURI(wanted), encoded, encoded.replaceAll("%20", "+")].some((form) =>
          address.includes(form),
        );
  };
  const address = await context.time.until(async () => context.bridge.page.url(), fits);
  if (!fits(address))
    failStep("EXPECT_FAILED", `The address is ${quoted(context, address)}, not ${quoted(context, wanted)}.`, [
      "url",
    ]);
}

async function expectCount(context: StepContext, count: number): Promise<Match | undefined> {
  const own = ownTarget(context);
  const query = async (): Promise<Match[]> => reachableMatches(await locateOwnTarget(context), own.target);
  const all = await context.time.until(query, ({ length }) => length === count, [own.target]);
  if (all.length === 0 && count > 0) await failUnresolved(context, own, await locateOwnTarget(context));
  if (all.length !== count) {
    const candidates = (await context.inspector.describe(context.bridge, all.slice(0, 10))).map(
      toScreenElement,
    );
    failStep(
      "EXPECT_FAILED",
      `${writeTarget(own.target)} matches ${all.length} visible elements, not ${count}.`,
      ["count"],
      { candidates },
    );
  }
  return all[0];
}

/** With `count`, one of the matches must show the words; without it, the only match must. */
async function expectWords(
  context: StepContext,
  kind: "text" | "value",
  written: string,
  several: boolean,
): Promise<Match> {
  const own = ownTarget(context);
  const wanted = context.secrets.expand(written);
  const read = async (element: Match): Promise<string[]> => {
    const field = await readField(context, element, "any");
    const value = field?.toggles
      ? [String(field.checked)]
      : field
        ? [field.value, field.code ?? field.value]
        : [];
    if (kind === "value" && field) return value;
    const text = await context.bridge.call(element.frame, "read", element.id);
    return text ? [text, ...value] : value;
  };
  const fits = (shown: string): boolean =>
    kind === "text" ? normalizeText(shown).includes(normalizeText(wanted)) : shown === wanted;
  const query = async (): Promise<string[]> => {
    const all = reachableMatches(await locateOwnTarget(context), own.target);
    return all.length === 1 || several ? (await Promise.all(all.map(read))).flat() : [];
  };
  const shown = await context.time.until(query, (texts) => texts.some(fits), [own.target]);
  const all = await locateOwnTarget(context);
  const [first, secondMatch] = reachableMatches(all, own.target);
  if (!first || (secondMatch && !several)) return failUnresolved(context, own, all);
  if (!shown.some(fits)) {
    const candidates = (await context.inspector.describe(context.bridge, [first])).map(toScreenElement);
    const differs = kind === "text" ? "which does not contain" : "not";
    const message = `The ${kind} of ${writeTarget(own.target)} is ${quoted(context, shown[0] ?? "")}, ${differs} ${quoted(context, wanted)}.`;
    failStep("EXPECT_FAILED", message, [kind], { candidates });
  }
  context.record.value = shown.find(fits);
  return first;
}

export const expect: ActionHandler<"expect"> = {
  async locate(context, step) {
    const { edition } = context;
    const { url, count, text, value, clipboard, dialogText } = step;
    const own = ownTarget(context);
    const several = count !== undefined;
    await checkSelectors(context, [own]);
    context.log("waiting for the screen to be as expected");
    if (url !== undefined) await expectUrl(context, inLocale(url, edition));
    if (clipboard !== undefined) await expectClipboard(context, inLocale(clipboard, edition));
    if (dialogText !== undefined) expectDialogText(context, inLocale(dialogText, edition));
    let first = several ? await expectCount(context, count) : undefined;
    if (text !== undefined) first = await expectWords(context, "text", inLocale(text, edition), several);
    if (value !== undefined) first = await expectWords(context, "value", inLocale(value, edition), several);
    if (!namedBy(step) || count === 0) return { targets: [] };
    return first ? { targets: [{ ...own, found: first }] } : locateVisible(context);
  },
};
