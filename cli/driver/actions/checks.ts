import picomatch from "picomatch";
import { inLocale } from "../../manifest/edition.js";
import type { StepOf } from "../../manifest/schema/step.js";
import { namedBy } from "../../manifest/targets.js";
import { normalizeText } from "../../record/normalize-text.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import { toScreenElement } from "../targets/candidates.js";
import { locate, type Match, reachableMatches } from "../targets/locate.js";
import { failUnresolved } from "../targets/problems.js";
import { recordTargets } from "../targets/record-targets.js";
import { checkSelectors, ownTarget, resolve } from "../targets/resolve.js";
import { readField } from "./fields.js";

const LONGEST_QUOTE = 300;

function quoted(context: StepContext, text: string): string {
  const safe = context.secrets.scrub(text);
  return JSON.stringify(safe.length > LONGEST_QUOTE ? `${safe.slice(0, LONGEST_QUOTE)}…` : safe);
}

async function found(context: StepContext): Promise<Match[]> {
  const [all = []] = await locate(context.bridge, [ownTarget(context).target]);
  return all;
}

export async function waitFor(context: StepContext, { state = "visible" }: StepOf<"waitFor">): Promise<void> {
  const own = ownTarget(context);
  if (state === "visible") {
    await recordTargets(context, [{ ...own, found: await resolve(context, own) }]);
    return;
  }
  await checkSelectors(context, [own]);
  const isGone = (all: Match[]): boolean =>
    all.every((each) => state === "hidden" && each.state === "hidden");
  if (!isGone(await context.time.until(() => found(context), isGone))) {
    failStep(
      "EXPECT_FAILED",
      `${writeTarget(own.target)} is still ${state === "hidden" ? "visible" : "in the page"}.`,
    );
  }
  await recordTargets(context, []);
}

async function expectUrl(context: StepContext, written: string): Promise<void> {
  const wanted = context.secrets.expand(written);
  const fits = (address: string): boolean => {
    const { pathname, search, hash } = new URL(address);
    const forms = [address, pathname, pathname + search, pathname + hash, pathname + search + hash];
    if (wanted.includes("*") && forms.some((form) => picomatch.isMatch(form, wanted, { dot: true })))
      return true;
    // Every address holds "/", which must therefore mean the front page.
    return wanted === "/"
      ? pathname === "/"
      : address.includes(wanted) || address.includes(encodeURI(wanted));
  };
  const address = await context.time.until(async () => context.bridge.page.url(), fits);
  if (!fits(address))
    failStep("EXPECT_FAILED", `The address is ${quoted(context, address)}, not ${quoted(context, wanted)}.`, [
      "url",
    ]);
}

async function expectCount(context: StepContext, count: number): Promise<void> {
  const own = ownTarget(context);
  const look = async (): Promise<Match[]> => reachableMatches(await found(context), own.target);
  const all = await context.time.until(look, ({ length }) => length === count, [own.target]);
  if (all.length === 0 && count > 0) await failUnresolved(context, own, await found(context));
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
  await recordTargets(
    context,
    all.slice(0, 1).map((first) => ({ ...own, found: first })),
  );
}

/** With `count`, one of the matches must show the words; without it, the only match must. */
async function expectWords(
  context: StepContext,
  kind: "text" | "value",
  written: string,
  several: boolean,
): Promise<void> {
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
  const look = async (): Promise<string[]> => {
    const all = reachableMatches(await found(context), own.target);
    return all.length === 1 || several ? (await Promise.all(all.map(read))).flat() : [];
  };
  const shown = await context.time.until(look, (texts) => texts.some(fits), [own.target]);
  const all = await found(context);
  const [first, twin] = reachableMatches(all, own.target);
  if (!first || (twin && !several)) return failUnresolved(context, own, all);
  if (!shown.some(fits)) {
    const candidates = (await context.inspector.describe(context.bridge, [first])).map(toScreenElement);
    const differs = kind === "text" ? "which does not contain" : "not";
    const message = `The ${kind} of ${writeTarget(own.target)} is ${quoted(context, shown[0] ?? "")}, ${differs} ${quoted(context, wanted)}.`;
    failStep("EXPECT_FAILED", message, [kind], { candidates });
  }
  if (context.record.snapshots.length === 0)
    await recordTargets(context, namedBy(context.planned.step) ? [{ ...own, found: first }] : []);
  context.record.value = shown.find(fits);
}

export async function expect(context: StepContext, step: StepOf<"expect">): Promise<void> {
  const { edition } = context;
  const { url, count, text, value } = step;
  const several = count !== undefined;
  await checkSelectors(context, [ownTarget(context)]);
  if (url !== undefined) await expectUrl(context, inLocale(url, edition));
  if (several) await expectCount(context, count);
  if (text !== undefined) await expectWords(context, "text", inLocale(text, edition), several);
  if (value !== undefined) await expectWords(context, "value", inLocale(value, edition), several);
  if (context.record.screen) return;
  if (namedBy(step)) await waitFor(context, { action: "waitFor" });
  else await recordTargets(context, []);
}
