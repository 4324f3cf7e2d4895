import type { PlannedStep } from "../../manifest/project.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { disclose } from "../../secrets/disclose.js";
import type { Secrets } from "../../secrets/store.js";

/** The text in each picture of a chapter, in case some of it turns out to be a secret later. */
export class PicturedText {
  /** For each secret, the target that gave it away. */
  readonly sources = new Map<string, LocalTarget>();
  private readonly texts = new Map<PlannedStep, string>();

  constructor(private readonly secrets: Secrets) {}

  /** Gives the text without the secrets that are known now. */
  remember(planned: PlannedStep, shown: string): string {
    const text = disclose(shown, this.secrets);
    this.texts.set(planned, text);
    return text;
  }

  lines(planned: PlannedStep): string[] {
    return disclose((this.texts.get(planned) ?? "").split("\n"), this.secrets).map((line) => line.trim());
  }

  /** The pictures that show what was learnt after them. */
  leaks(): { planned: PlannedStep; source?: LocalTarget }[] {
    return [...this.texts].flatMap(([planned, text]) => {
      if (disclose(text, this.secrets) === text) return [];
      const [source] = this.secrets
        .find(text)
        .flatMap(({ secret }) => this.sources.get(secret.text ?? "") ?? []);
      return { planned, source };
    });
  }
}
