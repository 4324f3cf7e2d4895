import type { Frame, Locator } from "playwright";

type Scope = Frame | Locator;
type Role = Parameters<Frame["getByRole"]>[0];

/** An ARIA selector without a role names any element by its accessible name. These roles take it from their text. */
const NAMED_ROLES: Role[] = [
  "button",
  "link",
  "textbox",
  "combobox",
  "checkbox",
  "radio",
  "switch",
  "option",
  "tab",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "treeitem",
  "heading",
  "cell",
  "gridcell",
  "columnheader",
  "img",
];

/** `Save`, `Save[role="button"]` or `[role="button"]`. */
function locateByAria(scope: Scope, selector: string): Locator {
  const attributes = new Map<string, string>();
  const bare = selector.replace(/\[\s*(name|role)\s*=\s*(["'])(.*?)\2\s*\]/g, (_, key, _quote, value) => {
    attributes.set(key, value);
    return "";
  });
  const name = attributes.get("name") ?? (bare.trim() || undefined);
  const role = attributes.get("role")?.replace(/^image$/, "img");
  const byRole = (each: Role): Locator => scope.getByRole(each, { name, exact: true });
  if (role) return byRole(role as Role);
  return NAMED_ROLES.map(byRole).reduce(
    (all, each) => all.or(each),
    scope.getByLabel(name ?? "", { exact: true }),
  );
}

function locatePart(scope: Scope, part: string): Locator {
  const [, kind, rest = part] = /^(aria|xpath|text|pierce)\/(.*)$/s.exec(part) ?? [];
  if (kind === "aria") return locateByAria(scope, rest);
  if (kind === "text") return scope.getByText(rest);
  return scope.locator(`${kind === "xpath" ? "xpath" : "css"}=${rest}`);
}

/** For each of a step's alternative selectors, the elements that it names. A list leads from an ancestor inwards. */
export function toLocators(frame: Frame, selectors: (string | string[])[]): Locator[] {
  return selectors.map((selector) => [selector].flat().reduce<Scope>(locatePart, frame) as Locator);
}
