import type { BlockContent } from "mdast";
import type { Procedure, ProcedureStep } from "../procedure/index.js";
import { SentenceWriter, type Voice } from "./sentence-writer.js";

/** Puts a sentence inside another, such as "{place}, {sentence}". */
function wrap(outer: string, sentence: string, locale: string): string {
  const recase = (words: string, upper: boolean): string =>
    words.replace(/^\p{L}/u, (letter) =>
      upper ? letter.toLocaleUpperCase(locale) : letter.toLocaleLowerCase(locale),
    );
  const goesOn = !/(^|[:.] )\{sentence\}/.test(outer);
  return recase(
    outer.replace("{sentence}", () => (goesOn ? recase(sentence, false) : sentence)),
    true,
  );
}

/** What the reader is told to do in one step. */
export function writeInstruction(step: ProcedureStep, voice: Voice): BlockContent[] {
  const { language, edition } = voice;
  const writer = new SentenceWriter(voice);
  const [control] = step.controls;
  const names = step.controls.flatMap((each) => writer.control(each) ?? []);
  const toLabel = (template: string, parts: string[]): string => {
    const [, open = "", close = ""] = /([「“])\{label\}([」”])/.exec(template) ?? [];
    const path = parts.length > 0 ? parts.join(`${close} > ${open}`) : undefined;
    return writer.value(writer.fill(template, "label", path, control), step.value);
  };
  if (step.say !== undefined) return writer.blocks(toLabel(step.say, names));

  const { key, template } = language.choose(step.verbs);
  const places = (template.includes("{label}") && control?.places) || [];
  const place = writer.places(places);
  const wrapper = template.includes("{place}") ? "{sentence}" : language.find("inPlace");
  const isWorded = place !== undefined && wrapper !== undefined;
  // In a language without words for places, the path says where: **Rooibos** > **Edit**.
  let sentence = toLabel(
    template,
    isWorded || names.length === 0 ? names : [...writer.placeNames(places), ...names],
  );
  sentence = sentence.replace(/\{place\}( ?)/, (_, space) => (place ? place + space : ""));
  if (step.heldKeys) {
    const holding = language.choose(["withKeys"]).template.replace("{value}", writer.name(step.heldKeys));
    sentence = wrap(holding, sentence, edition.locale);
  }
  if (place && wrapper) sentence = wrap(wrapper.replace("{place}", place), sentence, edition.locale);
  for (const next of step.followUps.map((each) => writer.followUp(each)).filter(Boolean))
    sentence += (sentence.endsWith("。") ? "" : " ") + next;
  const lines =
    step.value?.kind === "text" && /Lines$/.test(step.verbs[0] ?? "") ? step.value.texts[0] : undefined;
  if (lines === undefined) return writer.blocks(sentence);
  const value = lines
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]/gu, "")
    .replace(/\n+$/, "");
  const withoutValue =
    key === step.verbs[0] ? sentence : toLabel(template.replace("{value}", writer.code("")), names);
  return [...writer.blocks(withoutValue), { type: "code", value }];
}

/** Where the reader is before the first step. */
export function writeStart({ screen, address }: Procedure["start"] = {}, voice: Voice): BlockContent[] {
  const writer = new SentenceWriter(voice);
  const key = screen ? (address ? "startAt" : "start") : "startAddress";
  const template =
    (screen || address) && voice.language.find("start") !== "" ? voice.language.find(key) : undefined;
  if (!template) return [];
  const filled = template
    .replaceAll("{label}", writer.name(screen ?? ""))
    .replaceAll("{value}", writer.code(address ?? ""));
  return writer
    .blocks(filled)
    .map((block) => (block.type === "paragraph" ? { ...block, data: { start: true } } : block));
}
