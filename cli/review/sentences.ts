import { isKind } from "../manifest/actions/index.js";
import { inLocale } from "../manifest/edition.js";
import { inEdition, inStep } from "../manifest/positions.js";
import type { Project } from "../manifest/project.js";
import type { Subject } from "../output/subjects.js";
import type { ControlDescription } from "../record/description.js";
import { normalizeText } from "../record/normalize-text.js";
import type { StepRecord } from "../record/record.js";
import { recordedStep } from "../record/step-ids.js";
import { buildProcedure, controlAt } from "../render/procedure/index.js";
import type { Code } from "../report/codes.js";
import { type Problem, warning } from "../report/problem.js";

type Finding = [code: Code, message: string];

const LONGEST_NAME = 60;
const CORRECT_IT = "Give the name that a reader would use as `label`.";

/** Why a name that was found on the screen may not be the control's. */
function findDoubt({ name, source, kind }: ControlDescription): string | undefined {
  if (source === "author") return undefined;
  if (name.includes("[redacted]")) return "holds a secret";
  if (source === "guess") return "is one of several texts there, and none of them is plainly the name";
  if (name.length > LONGEST_NAME) return "is too long for a name";
  if (
    kind !== "link" &&
    kind !== "option" &&
    /^[a-z]\w*(\.\w+){2,}$|^[a-z]+(_[a-z]+)+$|^[a-z]+([A-Z][a-z]+)+$|\{\{|^undefined$/.test(name) &&
    !/^i[A-Z]/.test(name)
  )
    return "looks like an identifier or an untranslated key";
  return /\bago$|\d\d?:\d\d/.test(name) && kind !== "option"
    ? "holds a time, which differs for the reader"
    : undefined;
}

function judgeName(control: ControlDescription): Finding | undefined {
  const { name, source, icon, kind, places } = control;
  // "In the Rooibos row, select the checkbox" needs no name.
  if (name === "" && !icon && !(places.length > 0 && /checkbox|radio|switch/.test(kind))) {
    const message =
      "This step's element has no words on screen, so its sentence cannot tell the reader which one is meant. Name it with `label`, or describe it with `say`, as in `say: Click the gear at the top right.`";
    return ["REVIEW_UNNAMED_STEP", message];
  }
  if (icon) return undefined;
  if (source === "hidden" || source === "tooltip") {
    const where = source === "hidden" ? "only screen readers get" : "only a tooltip shows";
    return [
      "REVIEW_LABEL_NOT_SHOWN",
      `The sentence says “${name}”, which ${where}. Describe what the reader sees with \`say\`.`,
    ];
  }
  const doubt = findDoubt(control);
  return doubt
    ? ["REVIEW_DOUBTFUL_LABEL", `The sentence says “${name}”, which ${doubt}. ${CORRECT_IT}`]
    : undefined;
}

/** A `label` in the place of sound words on the control sends the reader looking for words that are not there. */
function judgeCorrection(label: string, record: StepRecord): Finding | undefined {
  const found = controlAt(record);
  if (found?.source !== "text" || findDoubt(found)) return undefined;
  const { headings = [], controls = [] } = record.screen ?? {};
  const around = record.snapshots.flatMap(({ fingerprint }) => fingerprint.ancestors);
  const shown = [
    found.name,
    record.label ?? "",
    ...headings,
    ...[...controls, ...around].map((each) => each.label),
  ];
  const plain = (text: string): string => normalizeText(text).toLowerCase();
  if (shown.some((text) => plain(text).includes(plain(label)))) return undefined;
  return [
    "REVIEW_LABEL_NOT_SHOWN",
    `\`label\` says “${label}”, but the control shows “${found.name}”. Use the words on screen, or remove \`label\`.`,
  ];
}

function judgePlace({ name, twins }: ControlDescription): Finding | undefined {
  if (!twins) return undefined;
  const others = twins === 1 ? "another control" : "several other controls";
  const message = `${name ? `“${name}”` : "The sentence"} fits ${others} on the screen too, and no row, card or section tells them apart. Say which one with \`say\`, as in \`say: Click {label} below the list.\``;
  return ["REVIEW_AMBIGUOUS_STEP", message];
}

/** Judges the names in generated sentences, and the `{label}` of the author's own. */
export function reviewSentences({ manual }: Project, { chapter, edition, record }: Subject): Problem[] {
  const { steps } = record ? buildProcedure(manual, chapter, edition, record) : { steps: [] };
  return steps.flatMap(({ sources, controls, say, value }) => {
    if (say !== undefined && !say.includes("{label}")) return [];
    const named = say === undefined && value?.kind === "control" ? [...controls, value.control] : controls;
    return named.flatMap((control, index) => {
      const planned = sources[say === undefined ? index : -1] ?? sources.at(-1);
      if (!planned || !isKind(planned.step, "operate", "point") || "key" in planned.step) return [];
      const label =
        control.source === "author" && "label" in planned.step
          ? inLocale(planned.step.label, edition)
          : undefined;
      const recorded = recordedStep(record, planned);
      const finding =
        (label && recorded && !label.includes("{{")
          ? judgeCorrection(label, recorded)
          : judgeName(control)) ??
        (say === undefined && index === 0 && control.source !== "author" ? judgePlace(control) : undefined);
      return finding ? warning(...finding, { ...inStep(chapter, planned), ...inEdition(edition) }) : [];
    });
  });
}
