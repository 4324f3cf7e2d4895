import { isDeepStrictEqual } from "node:util";
import stringWidth from "string-width";
import type { FoundSecrets } from "../../injected/redaction/find-secrets.js";
import type { ElementMask } from "../../injected/redaction/masks.js";
import { targetChain } from "../../injected/targets/chain.js";
import { type Edition, inLocale } from "../../manifest/edition.js";
import type { Chapter, Path, Project } from "../../manifest/project.js";
import type { Redaction } from "../../manifest/schema/shot.js";
import type { Words } from "../../manifest/schema/values.js";
import { type LocalTarget, localTarget, namedBy, referredBy } from "../../manifest/targets.js";
import { stablePath } from "../../record/stable.js";
import { isDistinctive, type KnownSecret, type MaskStyle } from "../../secrets/finder.js";
import { redactionId, shotRedactions } from "../../secrets/rules.js";
import type { Secrets } from "../../secrets/store.js";
import { currentRoute } from "../session/context.js";
import { chainsInFrame, locate, type Match, reachableMatches } from "../targets/locate.js";
import type { PageBridge } from "../window/page-bridge.js";
import { PicturedText } from "./pictured-text.js";

/** A shorter text, such as "3" or "OK", is not redacted where it appears elsewhere. A CJK character counts twice. */
const SHORTEST_COPY = 4;

/** An entry of `redact` or `hide`, in one locale. It has a `target` or a `secret`. */
export interface Rule extends MaskStyle {
  slot: Path;
  /** Of a `redact` entry. */
  id?: string;
  replace?: Words;
  /** The other chapter whose entry it is. */
  from?: string;
  target?: LocalTarget;
  secret?: KnownSecret;
}

/** An element that another chapter redacts, and the page on which it does. */
export interface InheritedRedaction {
  from: string;
  testid: string;
  route: string;
  redaction: Redaction;
}

type Lists = Pick<Project["manual"], "redact" | "hide">;

/** Finds out what a chapter's rules keep secret, so that every copy of it is kept out of every picture and text. */
export class Redactor {
  /** Those of manual.yaml. */
  readonly manualRules: Rule[];
  private readonly rules: Rule[] = [];
  /** What other chapters must not show either. */
  readonly findings = new Map<string, KnownSecret>();
  /** The ids of the entries whose element has been on a screen. */
  readonly matched = new Set<string>();
  readonly pictured: PicturedText;
  /** The rules that were last sent to the page, in the order of its answers. */
  private sentRules: Rule[] = [];

  constructor(
    project: Project,
    private readonly edition: Edition,
    private readonly secrets: Secrets,
    private readonly inherited: InheritedRedaction[] = [],
  ) {
    this.pictured = new PicturedText(secrets);
    this.manualRules = this.addRules(project.manual, ["manual"]);
  }

  /** With no rule and no secret, nothing needs to be sent to the page. */
  get isEmpty(): boolean {
    return (
      this.rules.length + this.inherited.length + this.secrets.known().length === 0 && !this.secrets.recognize
    );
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

  /** For a session without a chapter: applies every picture's entries that redact by test id or pattern. */
  addAllRules(chapters: Chapter[]): void {
    const rules = chapters.flatMap(shotRedactions);
    this.addRules({
      redact: rules.filter((rule) => rule.pattern !== undefined || namedBy(rule)?.testid !== undefined),
    });
  }

  /** Every element that the rules name: one under a modal or a see-through overlay still shows. */
  async locate(bridge: PageBridge, rules: Rule[]): Promise<Match[][]> {
    const withTarget = rules.filter(({ target }) => target);
    const found = await locate(
      bridge,
      withTarget.flatMap(({ target }) => target ?? []),
    );
    return rules.map((rule) => {
      const all = found[withTarget.indexOf(rule)] ?? [];
      return rule.target?.nth ? reachableMatches(all, rule.target) : all;
    });
  }

  /** Other chapters' entries for the page that is open. */
  inheritedRules(bridge: PageBridge): Rule[] {
    const here = this.inherited.filter(({ route }) => route === stablePath(currentRoute(bridge)));
    return here
      .filter(({ testid }) => !this.rules.some(({ target }) => isDeepStrictEqual(target, { testid })))
      .map(({ redaction, from }) => ({ ...this.toRule(redaction, []), from }));
  }

  /** The test ids that are redacted on the page that is open. */
  testIds(bridge: PageBridge): string[] {
    return [
      ...new Set(
        [...this.rules, ...this.inheritedRules(bridge)].flatMap(({ target }) => target?.testid ?? []),
      ),
    ];
  }

  /** Reads the secrets that are on the screen now, and tells the page's code of all that are known. */
  async learnSecrets(bridge: PageBridge, { picturing = false } = {}): Promise<void> {
    const { secrets } = this;
    const rules = [...this.rules, ...this.inheritedRules(bridge)];
    const withTarget = rules.filter(({ target }) => target);
    this.sentRules = rules;
    const share = async (frame: Match["frame"]): Promise<void> => {
      const targets = withTarget.flatMap(({ target }) => target ?? []);
      const levels = withTarget.length > 0 ? await chainsInFrame(bridge, frame, targets) : [];
      const sources = rules.map((rule) => ({
        levels: levels[withTarget.indexOf(rule)],
        pattern: rule.secret?.pattern,
      }));
      const [found, texts] = await Promise.all([
        bridge.call(frame, "shareSecrets", secrets.known(), sources),
        secrets.recognize ? bridge.call(frame, "drawnText") : [],
      ]);
      this.addSecrets(found, picturing);
      for (const secret of texts.flatMap((text) => secrets.recognize?.(text) ?? [])) secrets.learn(secret);
    };
    const { version } = secrets;
    await bridge.eachFrame(share);
    if (secrets.version > version) await bridge.eachFrame(share);
  }

  addSecrets({ texts, values, credentials, pieces, copies }: FoundSecrets, picturing = false): void {
    const learn = (secret: KnownSecret, shared: boolean): void => {
      this.secrets.learn(secret);
      if (shared && secret.text) this.findings.set(secret.text, secret);
    };
    for (const text of credentials) learn({ text, style: "cover", detected: true }, !this.findings.has(text));
    for (const text of values)
      learn({ text, style: "cover" }, isDistinctive(text) && !this.findings.has(text));
    for (const [index, { id = "", style, replacement, replace, target, from }] of this.sentRules.entries()) {
      const maskStyle = { style, replacement, replace, from };
      for (const text of texts[index] ?? []) {
        this.matched.add(id);
        if (target) this.pictured.sources.set(text, target);
        const width = stringWidth(text.trim());
        // Before its picture an element may hold ordinary words, such as "Loading" or "No key yet".
        if (width >= SHORTEST_COPY) learn({ text, ...maskStyle }, picturing || /[\d@]/.test(text));
        else if (width > 1) learn({ label: text, ...maskStyle }, false);
      }
    }
    for (const label of pieces) learn({ label, style: "cover" }, false);
    for (const copy of copies)
      if (copy.text && !this.findings.has(copy.text)) this.findings.set(copy.text, copy);
  }

  /** The elements that one frame must take out of a picture. */
  masksFor(frame: Match["frame"], rules: Rule[], found: Match[][]): ElementMask[] {
    return rules.flatMap(({ style, replacement, target, from }, index) => {
      const ids = (found[index] ?? []).filter((each) => each.frame === frame).map(({ id }) => id);
      return target
        ? {
            style,
            replacement,
            ids,
            inherited: from !== undefined,
            levels: target.nth ? undefined : targetChain(target),
          }
        : [];
    });
  }

  /** For a picture that no step describes, such as that of a failure. */
  all(): Rule[] {
    return [...this.rules, ...this.manualRules.filter(({ style }) => style === "hide")];
  }

  leaks(): ReturnType<PicturedText["leaks"]> {
    return this.pictured.leaks();
  }

  private toRule(redaction: Redaction, slot: Path): Rule {
    const { value, pattern, replace } = redaction;
    const style = redaction.style ?? (replace === undefined ? "cover" : "replace");
    const replacement = style === "replace" ? (inLocale(replace, this.edition) ?? "••••••••") : undefined;
    const named = namedBy(redaction);
    if (named)
      return {
        slot,
        id: redactionId(redaction),
        style,
        replacement,
        replace,
        target: localTarget(named, this.edition),
      };
    const secret = { text: value && this.secrets.expand(value), pattern, style, replacement };
    this.secrets.learn(secret);
    return { slot, style, replacement, replace, secret };
  }
}
