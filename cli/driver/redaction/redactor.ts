import stringWidth from "string-width";
import type { FoundSecrets } from "../../injected/redaction/find-secrets.js";
import type { Mask, MaskStyle } from "../../injected/redaction/masks.js";
import { targetChain } from "../../injected/targets/chain.js";
import { isKind } from "../../manifest/actions/index.js";
import { type Edition, inLocale } from "../../manifest/edition.js";
import type { Chapter, Path, PlannedStep, Project } from "../../manifest/project.js";
import type { Redaction } from "../../manifest/schema/shot.js";
import { type LocalTarget, localTarget, namedBy, referredBy } from "../../manifest/targets.js";
import type { Finder } from "../../secrets/pattern.js";
import { secretSource } from "../../secrets/pattern.js";
import type { Secrets } from "../../secrets/store.js";
import { chainsInFrame, locate, type Match, reachableMatches } from "../targets/locate.js";
import type { PageBridge } from "../window/page-bridge.js";

/** A shorter text, such as "3" or "OK", says nothing when it stands elsewhere. A CJK character counts twice. */
const SHORTEST_COPY = 4;

/** An entry of `redact` or `hide`, in one locale. */
export interface Rule extends MaskStyle {
  slot: Path;
  target?: LocalTarget;
  finder?: Finder;
}

type Lists = Pick<Project["manual"], "redact" | "hide">;

/** Finds out what a chapter's rules keep secret, so that every copy of it is kept out of every picture and text. */
export class Redactor {
  /** Those of manual.yaml. */
  readonly manualRules: Rule[];
  private readonly rules: Rule[] = [];
  private readonly looks = new Map<string, MaskStyle>();
  private readonly sources = new Map<string, LocalTarget>();
  private readonly pictured: { planned: PlannedStep; text: string }[] = [];

  constructor(
    project: Project,
    private readonly edition: Edition,
    private readonly secrets: Secrets,
  ) {
    this.manualRules = this.addRules(project.manual, ["manual"]);
  }

  /** With no rule and no secret, a page has nothing to be told. */
  get isEmpty(): boolean {
    return this.rules.length + this.secrets.list().length === 0;
  }

  /** A shot's rules. From now on, what they match is a secret in the whole session. */
  addRules({ redact = [], hide = [] }: Lists, under: Path = []): Rule[] {
    const redactions = redact.map((rule, index) => this.ruleFor(rule, [...under, "redact", index]));
    const known = new Set(this.rules.map((rule) => JSON.stringify(rule)));
    this.rules.push(...redactions.filter((rule) => !known.has(JSON.stringify(rule))));
    const hidden = hide.map(
      (reference, index): Rule => ({
        slot: [...under, "hide", index],
        style: "hide",
        target: localTarget(referredBy(reference), this.edition),
      }),
    );
    return [...redactions, ...hidden];
  }

  /** For looking around outside any chapter: what some shot redacts by test id or pattern is a secret here too. */
  addAllRules(chapters: Chapter[]): void {
    const steps = chapters.flatMap(({ plan }) => plan.map(({ step }) => step));
    const rules = steps.flatMap((step) => (isKind(step, "capture") && step.redact) || []);
    this.addRules({
      redact: rules.filter((rule) => rule.pattern !== undefined || namedBy(rule)?.testid !== undefined),
    });
  }

  /** Every element that the rules name: one under a modal or a see-through veil still shows. */
  async locate(bridge: PageBridge, rules: Rule[]): Promise<Match[][]> {
    const aimed = rules.filter(({ target }) => target);
    const found = await locate(
      bridge,
      aimed.flatMap(({ target }) => target ?? []),
    );
    return rules.map((rule) => {
      const all = found[aimed.indexOf(rule)] ?? [];
      return rule.target?.nth ? reachableMatches(all, rule.target) : all;
    });
  }

  /** Reads the secrets that are on the screen now, and tells the page's code of all that are known. */
  async learnSecrets(bridge: PageBridge): Promise<void> {
    const share = async (frame: Match["frame"]): Promise<void> => {
      const aimed = this.rules.filter(({ target }) => target);
      const levels =
        aimed.length > 0
          ? await chainsInFrame(
              bridge,
              frame,
              aimed.flatMap(({ target }) => target ?? []),
            )
          : [];
      const sources = this.rules.map((rule) => ({
        levels: levels[aimed.indexOf(rule)],
        finder: rule.finder,
      }));
      this.addSecrets(await bridge.call(frame, "shareSecrets", this.secrets.finders(), sources));
    };
    const known = this.secrets.list().length;
    await bridge.eachFrame(share);
    if (this.secrets.list().length > known) await bridge.eachFrame(share);
  }

  addSecrets({ texts, passwords }: FoundSecrets): void {
    for (const password of passwords) this.secrets.add(password);
    for (const [index, { style, replacement, target }] of this.rules.entries()) {
      for (const text of texts[index]?.filter((each) => stringWidth(each.trim()) >= SHORTEST_COPY) ?? []) {
        this.secrets.add(text);
        if (target) this.sources.set(text, target);
        if (style !== "cover") this.looks.set(text, { style, replacement });
      }
    }
  }

  /** What one frame must take out of a picture. */
  masksFor(frame: Match["frame"], rules: Rule[], found: Match[][]): Mask[] {
    const elements = rules.flatMap(({ style, replacement, target }, index): Mask[] => {
      const ids = (found[index] ?? []).filter((each) => each.frame === frame).map(({ id }) => id);
      return target
        ? [{ style, replacement, ids, levels: target.nth ? undefined : targetChain(target) }]
        : [];
    });
    const patterns = this.rules.filter(({ finder }) => finder);
    const copies = [...this.looks].map(
      ([text, look]): Mask => ({ ...look, finder: [secretSource(text), "giu"] }),
    );
    const rest = this.secrets.finders().map((finder): Mask => ({ style: "cover", finder }));
    return [...elements, ...patterns, ...copies, ...rest];
  }

  /** For a picture that no step describes, such as that of a failure. */
  all(): Rule[] {
    return [...this.rules, ...this.manualRules.filter(({ style }) => style === "hide")];
  }

  /** Notes the text that a picture shows, in case some of it turns out to be a secret later. */
  remember(planned: PlannedStep, text: string): void {
    this.pictured.push({ planned, text: this.secrets.scrub(text) });
  }

  /** The lines of text in a step's picture, without secrets. */
  linesOf(step: PlannedStep): string[] {
    const { text = "" } = this.pictured.findLast(({ planned }) => planned === step) ?? {};
    return text.split("\n").map((line) => this.secrets.scrub(line).trim());
  }

  /** `source` is the target that later gave the secret away, if one did. */
  leaks(): { planned: PlannedStep; source?: LocalTarget }[] {
    const sourceIn = (text: string): LocalTarget | undefined =>
      [...this.sources].find(([secret]) => new RegExp(secretSource(secret), "iu").test(text))?.[1];
    return this.pictured
      .filter(({ text }) => this.secrets.shownIn(text))
      .map(({ planned, text }) => ({ planned, source: sourceIn(text) }));
  }

  private ruleFor(redaction: Redaction, slot: Path): Rule {
    const { value, pattern, replace } = redaction;
    const style = redaction.style ?? (replace === undefined ? "cover" : "replace");
    const replacement = style === "replace" ? (inLocale(replace, this.edition) ?? "••••••••") : undefined;
    const named = namedBy(redaction);
    this.secrets.addRule(redaction);
    const source = value === undefined ? undefined : secretSource(this.secrets.expand(value));
    const finder: Finder | undefined = source ? [source, "giu"] : pattern ? [pattern, "g"] : undefined;
    return { slot, style, replacement, target: named && localTarget(named, this.edition), finder };
  }
}
