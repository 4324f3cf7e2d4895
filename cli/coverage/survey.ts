import { fromMarkdown } from "mdast-util-from-markdown";
import { toString as plainText } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import { isKind } from "../manifest/actions/index.js";
import { inLocale } from "../manifest/edition.js";
import type { Subject } from "../output/subjects.js";
import type { Control, Fingerprint, ScreenSummary, StepRecord, TargetSnapshot } from "../record/record.js";
import { stablePath } from "../record/stable.js";
import { listWording } from "../review/wording.js";
import { type Placed, surrounds } from "./kinds.js";

/** What one chapter saw, and what of it the reader is told about. */
export interface Survey {
  seen: (Placed & Control & { title: string })[];
  used: Placed[];
}

/** Checks and waits are not in the manual's text, and a clip or a redaction explains nothing. */
function tellsReader({ action }: StepRecord, { slot }: TargetSnapshot): boolean {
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

/** A fingerprint names only the nearest things around an element, and they may end short of its dialog. */
function placed(fingerprint: Fingerprint, route: string, view?: View): Placed {
  const roles = fingerprint.ancestors.map(({ role }) => role);
  const own = fingerprint.ancestors.find(({ role }) => role === "dialog" || role === "alertdialog");
  const outside = roles.some((role) => role === "main" || surrounds.has(role));
  return {
    fingerprint,
    route: stablePath(route),
    dialog: own?.label ?? (outside ? undefined : view?.dialog),
  };
}

function controlsOf(view: View | undefined, route: string): Survey["seen"] {
  return (view?.controls ?? []).map((control) => ({
    ...control,
    ...placed(control.fingerprint, route, view),
    title: view?.title ?? "",
  }));
}

export function surveyOf(subject: Subject): Survey {
  const { steps = [], end } = subject.record ?? {};
  const seen: Survey["seen"] = [];
  const used: Placed[] = [];
  for (const step of steps) {
    const route = step.shot?.route ?? step.route;
    const controls = [...controlsOf(step.screen, route), ...controlsOf(step.shot, route)];
    const told = step.snapshots.filter((snapshot) => tellsReader(step, snapshot));
    // A test id on a wrapper, or a badge on a group of buttons, stands for the controls directly inside.
    const wrapped = ({ fingerprint }: Control) => {
      const wrapper = fingerprint.ancestors.find(({ testid }) => testid)?.testid;
      return wrapper !== undefined && told.some((snapshot) => snapshot.fingerprint.testid === wrapper);
    };
    // A click on its label operates a field.
    const labelled = ({ label }: Control) =>
      told.some(({ fingerprint }) => fingerprint.tag === "label" && fingerprint.label === label);
    seen.push(...controls);
    used.push(
      ...told.map(({ fingerprint }) => placed(fingerprint, route, step.shot ?? step.screen)),
      ...controls.filter((control) => wrapped(control) || labelled(control)),
    );
  }
  if (end) seen.push(...controlsOf(end, end.route));
  const bold = boldWords(subject);
  return { seen, used: [...used, ...seen.filter(({ label }) => bold.has(label))] };
}
