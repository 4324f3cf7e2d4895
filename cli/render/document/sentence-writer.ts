import type { BlockContent, PhrasingContent } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import type { Edition } from "../../manifest/edition.js";
import type { SentenceKey } from "../../manifest/sentence-keys.js";
import type { ControlDescription, ControlKind, ControlPlace, PlaceKind } from "../../record/description.js";
import type { FollowUp, StepValue } from "../procedure/index.js";
import { type Language, phrase, type Sentences } from "../sentences/index.js";
import { createRoot, fillIn, rewrite } from "./rewrite.js";
import { oneLine, strong, text } from "./tree.js";
import { parseWording } from "./wording.js";

export interface Voice {
  edition: Edition;
  sentences: Sentences;
  language: Language;
}

const NOUNS: Partial<Record<ControlKind, SentenceKey[]>> = {
  button: ["unnamedButton"],
  toggleButton: ["unnamedButton"],
  field: ["unnamedField"],
  editor: ["unnamedEditor", "unnamedField"],
  slider: ["unnamedSlider", "unnamedField"],
  checkbox: ["unnamedCheckbox"],
  switch: ["unnamedSwitch", "unnamedCheckbox"],
  list: ["unnamedList"],
};

const PLACES: Record<PlaceKind, SentenceKey> = {
  row: "placeRow",
  headerRow: "placeHeaderRow",
  column: "placeColumn",
  beside: "placeBeside",
  calendar: "placeCalendar",
  card: "placeCard",
  group: "placeGroup",
  section: "placeSection",
  dialog: "placeDialog",
  menu: "placeMenu",
  sidebar: "placeSidebar",
  header: "placeHeader",
};

/** What a control without a name is called, such as "the button". */
export function controlNoun(control: ControlDescription | undefined, { language }: Voice): string {
  return language.choose((control && NOUNS[control.kind]) ?? ["unnamedItem"]).template;
}

/**
 * Builds one sentence. Text from the app waits in `fillings` while the templates are put together and parsed,
 * so it is never read as Markdown.
 */
export class SentenceWriter {
  private readonly fillings: PhrasingContent[] = [];

  constructor(private readonly voice: Voice) {}

  /** A placeholder that stands for this node. */
  hold(node: PhrasingContent): string {
    return `{held${this.fillings.push(node) - 1}}`;
  }

  code(value: string): string {
    return this.hold({ type: "inlineCode", value: oneLine(value) || "…" });
  }

  name(name: string): string {
    return this.hold(strong(oneLine(name)));
  }

  /** Undefined for a control with neither a name nor an icon. */
  control({ name, icon, source }: ControlDescription): string | undefined {
    // A sign such as × is what the icon shows.
    const words = icon?.png && !/[\p{L}\p{N}]/u.test(name) ? "" : oneLine(name);
    if (!icon?.png) return words ? this.name(words) : undefined;
    const alt = phrase(
      this.voice.language.find(words ? "altIcon" : "unnamedIcon") ??
        (words || controlNoun(undefined, this.voice)),
      { label: words },
    );
    const picture = this.hold({ type: "icon", ...icon, png: icon.png, alt, name: "" });
    // A sentence for screen readers, or the name of the icon's file, is no name for the control.
    const isName = source !== "hidden" || (words.split(" ").length <= 4 && !/^[a-z]/.test(words));
    return words && isName ? `${this.name(words)} ${picture}` : picture;
  }

  /** Fills one placeholder with a name, or with a noun, which is no quotation from the screen. */
  fill(template: string, slot: string, held: string | undefined, control?: ControlDescription): string {
    if (!template.includes(`{${slot}}`)) return template;
    if (held !== undefined) return template.replaceAll(`{${slot}}`, held);
    const unquoted = template.replace(new RegExp(`[「“](\\{${slot}\\})[」”]`), "$1");
    return this.voice.language.contract(
      unquoted.replaceAll(`{${slot}}`, () => controlNoun(control, this.voice)),
    );
  }

  value(template: string, value: StepValue | undefined): string {
    if (value?.kind === "control") {
      const { places } = value.control;
      const name = this.control(value.control);
      return this.fill(
        template,
        "value",
        name && [...this.placeNames(places), name].join(" > "),
        value.control,
      );
    }
    const each = (value?.texts ?? [""]).map((one) =>
      value && value.kind !== "text" ? this.name(one) : this.code(one),
    );
    const [, open = "", close = ""] = /([「“])\{value\}([」”])/.exec(template) ?? [];
    const list = new Intl.ListFormat(this.voice.edition.locale).format(each.map((one) => open + one + close));
    return template.replaceAll(`${open}{value}${close}`, list).replaceAll("{value}", list);
  }

  placeNames(places: ControlPlace[]): string[] {
    return places.flatMap(({ name }) => (name ? this.name(name) : []));
  }

  /** Undefined when the language has no words for one of the places. */
  places(places: ControlPlace[]): string | undefined {
    const { language } = this.voice;
    const phrases = places.map(({ kind, name }) =>
      language
        .find(kind === "dialog" && !name ? "placeUnnamedDialog" : PLACES[kind])
        ?.replaceAll("{label}", this.name(name)),
    );
    return phrases.includes(undefined) ? undefined : phrases.join(language.find("placeSeparator") ?? ", ");
  }

  followUp({ sentence, quote, text: typed }: FollowUp): string {
    const { language } = this.voice;
    if (sentence === "tooltip" && language.find(sentence) === undefined) return "";
    const plain: Partial<Record<SentenceKey, SentenceKey>> = {
      leaveAccept: "dialogAccept",
      leaveDismiss: "dialogDismiss",
    };
    const { template } = language.choose([sentence, plain[sentence] ?? sentence]);
    const quoted = this.hold(text(oneLine(quote ?? "") || "…"));
    return template
      .replaceAll("{label}", quoted)
      .replaceAll("{value}", typed === undefined ? quoted : this.code(typed));
  }

  blocks(template: string): BlockContent[] {
    const held = (index: string): PhrasingContent | undefined => this.fillings[Number(index)];
    // A name that ends in a question mark or the stop of an abbreviation ends the sentence too.
    const stopped = template.replace(/(\{held(\d+)\})\.(?=\s|$)/g, (whole, placeholder, index) => {
      const node = held(index);
      return node?.type === "strong" && /[.?!]$/.test(plainText(node)) ? placeholder : whole;
    });
    const root = createRoot(parseWording(stopped));
    rewrite(root, (node) => {
      if (node.type !== "inlineCode" && node.type !== "code") return undefined;
      return [{ ...node, value: node.value.replace(/\{held(\d+)\}/g, (_, index) => plainText(held(index))) }];
    });
    fillIn(root, /\{held(\d+)\}/g, held);
    return root.children as BlockContent[];
  }
}
