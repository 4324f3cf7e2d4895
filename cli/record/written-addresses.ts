import { appEdition, type Edition, inLocale } from "../manifest/edition.js";
import type { Chapter } from "../manifest/project.js";
import { hashValue } from "./hash.js";

/**
 * Tells whether a chapter's `start` or a `goto` was edited. A route cannot, as the app may redirect and ids are left out of it.
 * A hash, because an address may hold a token.
 */
export function hashAddresses({ start, plan }: Chapter, edition: Edition): string {
  const written = [start, ...plan.flatMap(({ step }) => (step.action === "goto" ? [step.url] : []))];
  return hashValue(written.map((address) => inLocale(address, appEdition(edition)) ?? "")).slice(0, 8);
}
