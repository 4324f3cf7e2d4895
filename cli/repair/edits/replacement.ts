import type { LocalTarget } from "../../manifest/targets.js";
import type { ElementInfo, Fingerprint } from "../../record/record.js";
import { ROLELESS } from "../evidence/choose.js";
import type { LockedElement } from "../evidence/screen.js";

/** Roles that hold other elements, and that a fingerprint does not list among its ancestors. */
const CONTAINERS = ["list", "listbox", "table", "grid", "tree", "status", "alert"];

/** Targets that may name `info`, those closest to what the author wrote first. Each still has to be tried. */
export function listReplacements(written: LocalTarget, old: LockedElement, info: ElementInfo): LocalTarget[] {
  const { within, nth, hasText, ...core } = written;
  const { label, ancestors } = info.fingerprint;
  const narrowed = hasText === undefined ? [{}] : [{ hasText }, ...(label ? [{ hasText: label }] : [])];
  const scopes = within
    ? scopesLike(within, old.element, info.fingerprint).map((scope) => ({ within: scope }))
    : [{}];
  // Where a class and `hasText` picked a row, the author's words should outlast a change of that class.
  const classed = core.css !== undefined && hasText !== undefined ? byClass(info.fingerprint) : undefined;
  const cores = [core, ...coresLike(written, info), ...(classed ? [classed] : [])];
  const inScope = scopes.flatMap((scope) =>
    cores.flatMap((each) =>
      narrowed.map((words) => ({ ...each, ...(each.name === undefined && words), ...scope })),
    ),
  );
  // Counting is the last resort, and is kept only where the author chose it.
  const counted = nth === undefined ? [] : inScope.map((each) => ({ ...each, nth }));
  // Words that gained a twin are what the author meant to check or show, so they stay and get a scope.
  const regions = [
    ...ancestors.flatMap(({ testid, role }): LocalTarget[] =>
      testid ? [{ testid }] : role === "generic" ? [] : [{ role }],
    ),
    ...CONTAINERS.map((role) => ({ role })),
    ...(info.target.within ? [info.target.within] : []),
  ];
  const scoped =
    core.text === undefined || info.control || within
      ? []
      : regions.map((scope) => ({ ...written, within: scope }));
  const all = [written, ...scoped, ...inScope, ...(info.target.nth ? counted : []), info.target];
  const checked = old.use === "check" && !info.control ? core.text : undefined;
  return all.map((target) =>
    checked && !JSON.stringify(target).includes(JSON.stringify(checked))
      ? { ...target, hasText: label.includes(checked) ? checked : label }
      : target,
  );
}

function isPlainName(name: string): boolean {
  return /^[a-z][\w-]*$/i.test(name);
}

function byClass({ tag, classes: [name] }: Fingerprint): LocalTarget | undefined {
  return name && isPlainName(name) ? { css: `${tag}.${name}` } : undefined;
}

/** The element named in the author's way if that can still be done, else in the most lasting one. */
function coresLike(core: LocalTarget, { testid, role, fingerprint, control }: ElementInfo): LocalTarget[] {
  const { label, attributes } = fingerprint;
  const roled = !ROLELESS.test(role);
  const ways: (LocalTarget | false | "" | undefined)[] = [
    core.role !== undefined && core.name === undefined && roled && { role },
    core.name !== undefined && roled && label && { role, name: label },
    core.label !== undefined && label && { label },
    core.text !== undefined && label && { text: label },
    core.placeholder !== undefined && attributes.placeholder && { placeholder: attributes.placeholder },
    testid !== undefined && { testid },
    (core.css === undefined || (!core.css.startsWith("#") && core.hasText === undefined)) &&
      roled &&
      label &&
      (control || role.endsWith("dialog")) && { role, name: label },
    core.name !== undefined && control && label && { text: label },
    attributes.id && isPlainName(attributes.id) && { css: `#${attributes.id}` },
    // The words of anything but a control are likely to be data.
    !control && ["status", "alert"].includes(role) && { role },
    !control && byClass(fingerprint),
  ];
  return ways.filter((way) => typeof way === "object");
}

/** The author's scope, and that scope under the test id or the name that it has now. */
function scopesLike(scope: LocalTarget, old: Fingerprint, now: Fingerprint): LocalTarget[] {
  const index = old.ancestors.findIndex(({ testid, role }) =>
    scope.testid === undefined ? role === scope.role : testid === scope.testid,
  );
  const region = now.ancestors[index];
  if (!region) return [scope];
  const { testid: _gone, ...rest } = scope;
  const renamed = scope.name === undefined ? [] : [{ ...scope, name: region.label }];
  const retested =
    region.testid === undefined ? { role: region.role, ...rest } : { testid: region.testid, ...rest };
  return [scope, ...renamed, ...(scope.testid === undefined ? [] : [retested])];
}
