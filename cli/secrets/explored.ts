import { createEdition } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import { readExplorations, type StoredExploration } from "../record/explored.js";
import { disclose } from "./disclose.js";
import { EXPLORED_SCREEN } from "./shapes.js";
import { sharedSecrets } from "./shared.js";

/** The stored explorations, also without the secrets that have become known since. */
export function readDisclosedExplorations(project: Project): StoredExploration[] {
  return readExplorations(project).map(({ role, locale, screens }) => {
    const secrets = sharedSecrets(project).secretsFor(createEdition(project.manual, locale));
    return { role, locale, screens: disclose(screens, secrets, EXPLORED_SCREEN) };
  });
}
