import stringWidth from "string-width";
import type { FoundSecrets } from "../../injected/redaction/find-secrets.js";
import type { ElementMask } from "../../injected/redaction/masks.js";
import { targetChain } from "../../injected/targets/chain.js";
import { isKind } from "../../manifest/actions/index.js";
import { type Edition, inLocale } from "../../manifest/edition.js";
import type { Chapter, Path, PlannedStep, Project } from "../../manifest/project.js";
import type { Redaction } from "../../manifest/schema/shot.js";
import { type LocalTarget, localTarget, namedBy, referredBy } from "../../manifest/targets.js";
import { disclose } from "../../secrets/disclose.js";
import type { KnownSecret, MaskStyle } from "../../secrets/finder.js";
import type { Secrets } from "../../secrets/store.js";
import { chainsInFrame, locate, type Match, reachableMatches } from "../targets/locate.js";
import type { PageBridge } from "../window/page-bridge.js";

/** A shorter text, such as "3" or "OK", says nothing when it stands elsewhere. A CJK character counts twice. */
const SHORTEST_COPY = 4;

/** An entry of `redact` or `hide`, in one locale. It has a `target` or a `secret`. */
export interface Rule extends MaskStyle {
  slot: Path;
  target?: LocalTarget;
  secret?: KnownSecret;
}

type Lists = Pick<Project["manual"], "redact" | "hide">;

/** Finds out what a chapter's rules keep secret, so that every copy of it is kept out of every picture and text. */
export class Redactor {
  /** Those of manual.yaml. */
  readonly manualRules: Rule[];
  private readonly rules: Rule[] = [];
  private readonly sources = new Map<string, LocalTarget>();
  private readonly pictured = new Map<PlannedStep, string>();

  constructor(
    project: Project,
    private readonly edition: Edition,
    private readonly secrets: Secrets,
  ) {
    this.manualRules = this.addRules(project.manual, ["manual"]);
  }

  /** With no rule and no secret, a page has nothing to be told. */
  get isEmpty(): boolean {
    return this.rules.length + this.secrets.known().length === 0;
  }

  /** A shot's rules. From now on, what they match is a secret in the whole session. */
  addRules({ redact = [], hide = [] }: Lists, under: Path = []): Rule[] {
    const redactions = redact.map((rule, index) => this.toRule(rule, [...under, "redact", index]));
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

  /** Every element that the rules name: one under a modal or a see-through overlay still shows. */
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
      const targets = aimed.flatMap(({ target }) => target ?? []);
      const levels = aimed.length > 0 ? await chainsInFrame(bridge, frame, targets) : [];
      const sources = this.rules.map((rule) => ({
        levels: levels[aimed.indexOf(rule)],
        pattern: rule.secret?.pattern,
      }));
      this.addSecrets(await bridge.call(frame, "shareSecrets", this.secrets.known(), sources));
    };
    const { version } = this.secrets;
    await bridge.eachFrame(share);
    if (this.secrets.version > version) await bridge.eachFrame(share);
  }

  addSecrets({ texts, values, credentials, pieces }: FoundSecrets): void {
    const isLong = (text: string): boolean => stringWidth(text.trim()) >= SHORTEST_COPY;
    for (const value of values) this.secrets.add(value);
    for (const [index, { style, replacement, target }] of this.rules.entries()) {
      for (const text of texts[index] ?? []) {
        if (target) this.sources.set(text, target);
        if (isLong(text)) this.secrets.learn({ text, style, replacement });
        else if (stringWidth(text.trim()) > 1) this.secrets.learn({ label: text, style, replacement });
      }
    }
    for (const text of credentials) this.secrets.learn({ text, style: "cover", detected: true });
    for (const label of pieces) this.secrets.learn({ label, style: "cover" });
  }

  /** The elements that one frame must take out of a picture. */
  masksFor(frame: Match["frame"], rules: Rule[], found: Match[][]): ElementMask[] {
    return rules.flatMap(({ style, replacement, target }, index) => {
      const ids = (found[index] ?? []).filter((each) => each.frame === frame).map(({ id }) => id);
      return target ? { style, replacement, ids, levels: target.nth ? undefined : targetChain(target) } : [];
    });
  }

  /** For a picture that no step describes, such as that of a failure. */
  all(): Rule[] {
    return [...this.rules, ...this.manualRules.filter(({ style }) => style === "hide")];
  }

  /** Notes the text that a picture shows, in case some of it turns out to be a secret later. Gives it without those known now. */
  remember(planned: PlannedStep, shown: string): string {
    const text = disclose(shown, this.secrets);
    this.pictured.set(planned, text);
    return text;
  }

  /** The lines of text in a step's picture, without secrets. */
  linesOf(planned: PlannedStep): string[] {
    const text = this.pictured.get(planned) ?? "";
    return disclose(text.split("\n"), this.secrets).map((line) => line.trim());
  }

  /** The pictures that show what was learnt after them. `source` is the target that gave it away, if one did. */
  leaks(): { planned: PlannedStep; source?: LocalTarget }[] {
    return [...this.pictured].flatMap(([planned, text]) => {
      if (disclose(text, this.secrets) === text) return [];
      const [source] = this.secrets
        .find(text)
        .flatMap(({ secret }) => this.sources.get(secret.text ?? "") ?? []);
      return { planned, source };
    });
  }

  private toRule(redaction: Redaction, slot: Path): Rule {
    const { value, pattern, replace } = redaction;
    const style = redaction.style ?? (replace === undefined ? "cover" : "replace");
    const replacement = style === "replace" ? (inLocale(replace, this.edition) ?? "••••••••") : undefined;
    const named = namedBy(redaction);
    if (named) return { slot, style, replacement, target: localTarget(named, this.edition) };
    const secret = { text: value && this.secrets.expand(value), pattern, style, replacement };
    this.secrets.learn(secret);
    return { slot, style, replacement, secret };
  }
}
