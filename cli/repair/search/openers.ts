import { toLockControl } from "../../record/lock.js";
import type { ElementInfo, Screen } from "../../record/record.js";
import { type Opening, sameBuild } from "../evidence/identity.js";
import { rowOf, sameSlot } from "../evidence/surroundings.js";
import { alike, type Scene, sceneOf, type View } from "../evidence/view.js";
import { namesDeed, rewording, sameWords, soundsOpening } from "../evidence/wording.js";

export function openingOf(opener: ElementInfo, view: View, old: Scene): Opening {
  const scene = sceneOf(opener, view);
  const known =
    old.view.controls.some((each) => alike(each, scene.element)) ||
    old.view.testIds.includes(opener.testid ?? "");
  const { item } = scene.element;
  // An opener that bears its row's name, as "Actions for Dock" does, has no twins by which to know the row.
  const named = rowOf(old) !== undefined && old.view.controls.some((each) => each.item === item);
  return {
    label: scene.element.label,
    tab: opener.role === "tab",
    fresh: !known,
    row: rowOf(scene) ?? (named ? item : undefined),
  };
}

/** Says of itself that it shows and hides something. */
function declared({ role, states, fingerprint }: ElementInfo): boolean {
  const popup = fingerprint.attributes["aria-haspopup"];
  return role === "tab" || states.includes("collapsed") || (popup !== undefined && popup !== "false");
}

/** May be the old element itself under new words. A click on it does that element's deed, and opens nothing. */
function isHeir(now: Scene, old: Scene): boolean {
  return (
    sameBuild(old.element, now.element) &&
    sameSlot(old, now) &&
    ["synonym", "longer", "variant"].includes(rewording(old.element.label, now.element.label))
  );
}

/** An opener stays on the screen, unless it is known for one, as "Show more" is. What goes at a click was a choice. */
export function hasOpened(opener: ElementInfo, { controls }: View): boolean {
  const was = toLockControl(opener);
  return declared(opener) || looksOpening(opener) || controls.some((each) => alike(each, was));
}

function looksOpening({ fingerprint: { label, testid, classes, attributes } }: ElementInfo): boolean {
  return soundsOpening([label, testid, attributes.id, ...classes].join(" "));
}

function clickable({ role, control, states, fingerprint: { attributes } }: ElementInfo): boolean {
  const idle = !states.some((state) => ["disabled", "expanded", "selected"].includes(state));
  // Following a link is a request that the app may act on, whatever its method.
  const stays = attributes.href === undefined || attributes.href.startsWith("#") || role === "tab";
  return (
    control &&
    idle &&
    stays &&
    attributes.type !== "submit" &&
    ["button", "tab", "link", "generic", "menuitem"].includes(role)
  );
}

/**
 * The controls that may reveal the old element, the likeliest first. `guarded`: every write is seen by the
 * guard, so a plain button can be tried too.
 */
export function openersOn(screen: Screen, view: View, old: Scene, guarded: boolean): ElementInfo[] {
  const row = rowOf(old);
  const promise = (seen: ElementInfo): number => {
    const opening = openingOf(seen, view, old);
    if (!clickable(seen) || (row !== undefined && opening.row !== undefined && !sameWords(row, opening.row)))
      return 0;
    if (isHeir(sceneOf(seen, view), old) && !declared(seen)) return 0;
    const fresh = Number(opening.fresh) * 3 + Number(row === opening.row);
    if (declared(seen)) return 3 + fresh;
    if (!guarded || namesDeed(seen.fingerprint.label)) return 0;
    if (looksOpening(seen)) return 2 + fresh;
    return opening.fresh ? 1 + fresh : 0;
  };
  return screen.elements.filter((seen) => promise(seen) > 0).sort((a, b) => promise(b) - promise(a));
}
