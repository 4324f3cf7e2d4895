import { fromMarkdown } from "mdast-util-from-markdown";
import { toString as plainText } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import { isKind } from "../manifest/actions/index.js";
import { inLocale } from "../manifest/edition.js";
import type { Subject } from "../output/subjects.js";
import type { Control, Fingerprint, ScreenSummary, StepRecord, TargetSnapshot } from "../record/record.js";
import { stablePath } from "../record/stable.js";
import { listWording } from "../review/wording.js";
import { type Placed, SHARED_LANDMARKS } from "./kinds.js";

/** The controls on one chapter's screens, and those that its text uses or explains. */
export interface ControlUsage {
  shown: (Placed & Control & { title: string })[];
  used: Placed[];
}

/** Checks and waits are not in the manual's text, and a clip or a redaction explains nothing. */
function isDocumented({ action }: StepRecord, { slot }: TargetSnapshot): boolean {
  return isKind({ action }, "capture") ? slot[0] === "annotate" : !isKind({ action }, "check");
}

function boldWords({ chapter, edition }: Subject): Set<string> {
  const texts = listWording(chapter).map(({ words }) => inLocale(words, edition));
  const bold = new Set<string>();
  const tree = fromMarkdown([...texts, chapter.prose[edition.locale]?.text ?? ""].join("\n\n"));
  visit(tree, "strong", (node) => void bold.add(plainText(node)));
  return bold;
}

type View = Pick<ScreenSummary, "title" | "dialog" | "controls">;

/** A fingerprint lists only an element's nearest ancestors, which may not include its dialog. */
function toPlaced(fingerprint: Fingerprint, route: string, view?: View): Placed {
  const roles = fingerprint.ancestors.map(({ role }) => role);
  const own = fingerprint.ancestors.find(({ role }) => role === "dialog" || role === "alertdialog");
  const outside = roles.some((role) => role === "main" || SHARED_LANDMARKS.has(role));
  return {
    fingerprint,
    route: stablePath(route),
    dialog: own?.label ?? (outside ? undefined : view?.dialog),
  };
}

export function listControls(view: View | undefined, route: string): ControlUsage["shown"] {
  return (view?.controls ?? []).map((control) => ({
    ...control,
    ...toPlaced(control.fingerprint, route, view),
    title: view?.title ?? "",
  }));
}

export function listControlUsage(subject: Subject): ControlUsage {
  const { steps = [], end } = subject.record ?? {};
  const shown: ControlUsage["shown"] = [];
  const used: Placed[] = [];
  for (const step of steps) {
    const route = step.shot?.route ?? step.route;
    const controls = [...listControls(step.screen, route), ...listControls(step.shot, route)];
    const documented = step.snapshots.filter((snapshot) => isDocumented(step, snapshot));
    // A test id on a wrapper, or a badge on a group of buttons, stands for the controls directly inside.
    const wrapped = ({ fingerprint }: Control) => {
      const wrapper = fingerprint.ancestors.find(({ testid }) => testid)?.testid;
      return wrapper !== undefined && documented.some((snapshot) => snapshot.fingerprint.testid === wrapper);
    };
    // A click on its label operates a field.
    const labelled = ({ label }: Control) =>
      documented.some(({ fingerprint }) => fingerprint.tag === "label" && fingerprint.label === label);
    shown.push(...controls);
    used.push(
      ...documented.map(({ fingerprint }) => toPlaced(fingerprint, route, step.shot ?? step.screen)),
      ...controls.filter((control) => wrapped(control) || labelled(control)),
    );
  }
  if (end) shown.push(...listControls(end, end.route));
  const bold = boldWords(subject);
  return { shown, used: [...used, ...shown.filter(({ label }) => bold.has(label))] };
}
