import picomatch from "picomatch";
import { inLocale } from "../../manifest/edition.js";
import type { StepOf } from "../../manifest/schema/step.js";
import { namedBy } from "../../manifest/targets.js";
import { writeTarget } from "../../report/text.js";
import { listed } from "../candidates.js";
import { counted, type Found, locate } from "../locating.js";
import { checkSelectors, ownTarget, resolve } from "../resolve.js";
import { failStep, type Turn } from "../scene.js";
import { sight } from "../sighting.js";
import { squeezed } from "../squeezed.js";
import { explain } from "../target-problems.js";
import { factsOf } from "./fields.js";

const LONGEST_QUOTE = 300;

function quoted(turn: Turn, text: string): string {
  const safe = turn.secrets.scrub(text);
  return JSON.stringify(safe.length > LONGEST_QUOTE ? `${safe.slice(0, LONGEST_QUOTE)}…` : safe);
}

async function found(turn: Turn): Promise<Found[]> {
  const [all = []] = await locate(turn.view, [ownTarget(turn).target]);
  return all;
}

export async function waitFor(turn: Turn, { state = "visible" }: StepOf<"waitFor">): Promise<void> {
  const own = ownTarget(turn);
  if (state === "visible") {
    await sight(turn, [{ ...own, found: await resolve(turn, own) }]);
    return;
  }
  await checkSelectors(turn, [own]);
  const isGone = (all: Found[]): boolean =>
    all.every((each) => state === "hidden" && each.state === "hidden");
  if (!isGone(await turn.time.until(() => found(turn), isGone))) {
    failStep(
      "EXPECT_FAILED",
      `${writeTarget(own.target)} is still ${state === "hidden" ? "visible" : "in the page"}.`,
    );
  }
  await sight(turn, []);
}

async function expectUrl(turn: Turn, written: string): Promise<void> {
  const wanted = turn.secrets.expand(written);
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
  const address = await turn.time.until(async () => turn.view.page.url(), fits);
  if (!fits(address))
    failStep("EXPECT_FAILED", `The address is ${quoted(turn, address)}, not ${quoted(turn, wanted)}.`, [
      "url",
    ]);
}

async function expectCount(turn: Turn, count: number): Promise<void> {
  const own = ownTarget(turn);
  const look = async (): Promise<Found[]> => counted(await found(turn), own.target);
  const all = await turn.time.until(look, ({ length }) => length === count, [own.target]);
  if (all.length === 0 && count > 0) await explain(turn, own, await found(turn));
  if (all.length !== count) {
    const candidates = (await turn.eyes.describe(turn.view, all.slice(0, 10))).map(listed);
    failStep(
      "EXPECT_FAILED",
      `${writeTarget(own.target)} matches ${all.length} visible elements, not ${count}.`,
      ["count"],
      { candidates },
    );
  }
  await sight(
    turn,
    all.slice(0, 1).map((first) => ({ ...own, found: first })),
  );
}

/** With `count`, one of the matches must show the words; without it, the only match must. */
async function expectWords(
  turn: Turn,
  kind: "text" | "value",
  written: string,
  several: boolean,
): Promise<void> {
  const own = ownTarget(turn);
  const wanted = turn.secrets.expand(written);
  const read = async (element: Found): Promise<string[]> => {
    const field = await factsOf(turn, element, "any");
    const value = field?.toggles
      ? [String(field.checked)]
      : field
        ? [field.value, field.code ?? field.value]
        : [];
    if (kind === "value" && field) return value;
    const text = await turn.view.call(element.frame, "read", element.id);
    return text ? [text, ...value] : value;
  };
  const fits = (shown: string): boolean =>
    kind === "text" ? squeezed(shown).includes(squeezed(wanted)) : shown === wanted;
  const look = async (): Promise<string[]> => {
    const all = counted(await found(turn), own.target);
    return all.length === 1 || several ? (await Promise.all(all.map(read))).flat() : [];
  };
  const shown = await turn.time.until(look, (texts) => texts.some(fits), [own.target]);
  const all = await found(turn);
  const [first, twin] = counted(all, own.target);
  if (!first || (twin && !several)) return explain(turn, own, all);
  if (!shown.some(fits)) {
    const candidates = (await turn.eyes.describe(turn.view, [first])).map(listed);
    const differs = kind === "text" ? "which does not contain" : "not";
    const message = `The ${kind} of ${writeTarget(own.target)} is ${quoted(turn, shown[0] ?? "")}, ${differs} ${quoted(turn, wanted)}.`;
    failStep("EXPECT_FAILED", message, [kind], { candidates });
  }
  if (turn.record.sightings.length === 0)
    await sight(turn, namedBy(turn.planned.step) ? [{ ...own, found: first }] : []);
  turn.record.value = shown.find(fits);
}

export async function expect(turn: Turn, step: StepOf<"expect">): Promise<void> {
  const { edition } = turn;
  const { url, count, text, value } = step;
  const several = count !== undefined;
  await checkSelectors(turn, [ownTarget(turn)]);
  if (url !== undefined) await expectUrl(turn, inLocale(url, edition));
  if (several) await expectCount(turn, count);
  if (text !== undefined) await expectWords(turn, "text", inLocale(text, edition), several);
  if (value !== undefined) await expectWords(turn, "value", inLocale(value, edition), several);
  if (turn.record.screen) return;
  if (namedBy(step)) await waitFor(turn, { action: "waitFor" });
  else await sight(turn, []);
}
