import type { SurveyedControl } from "../../driver/targets/index.js";
import { targetFault } from "../../manifest/checks/brittle-targets.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { asChapterFailure } from "../../replay/failures.js";
import { groupBy } from "../../report/group-by.js";
import { Failure, fail } from "../../report/problem.js";
import { REDACTED } from "../../secrets/spans.js";
import type { Arrival } from "./identity.js";
import { closesDialog } from "./refusals.js";
import { controlKey, has, isField, type Picture } from "./screen.js";
import { toScreenshot } from "./steps.js";
import type { Visit } from "./visit.js";

/** `review` allows eight. */
const MAX_MARKS = 7;
const LONGEST_NAME = 40;

function importance(control: SurveyedControl): number {
  if (isField(control) || has(control, "submits")) return 4;
  return /button|menuItem|tab/.test(control.kind) ? 3 : 2;
}

function isMarkable(control: SurveyedControl): boolean {
  const { name } = control;
  const isNamed = /\p{L}/u.test(name) && name.length <= LONGEST_NAME && !name.includes(REDACTED);
  return (
    isNamed &&
    !closesDialog(control) &&
    has(control, "inView") &&
    !has(control, "large", "plain", "pages", "sorts")
  );
}

/** The controls that a writer would explain, the most important first. */
function chooseSubjects({ own, survey, parent, lead }: Arrival): SurveyedControl[] {
  const inFront =
    parent && own.some((each) => has(each, "inOverlay")) ? own.filter((each) => has(each, "inOverlay")) : own;
  // What stands around the content is explained once, on the start page.
  const usable = inFront.filter(
    (each) => isMarkable(each) && (!parent || each.area === "content" || has(each, "inOverlay", "new")),
  );
  const isData = ({ row, area, kind, family }: SurveyedControl): boolean =>
    row !== undefined ||
    (area === "content" &&
      /link|item/.test(kind) &&
      usable.filter((each) => each.family === family).length > 3);
  const fixed = groupBy(
    usable.filter((each) => !isData(each)),
    ({ name }) => name,
  ).map(([first]) => first);
  // A record may be gone by the next run, so one is marked only where there is little else.
  const sample =
    fixed.length < 2 ? groupBy(usable.filter(isData), ({ family }) => family).map(([first]) => first) : [];
  const opener = survey.controls.filter(
    (each) => lead && controlKey(each) === controlKey(lead.control) && has(each, "inView"),
  );
  const subjects = [...fixed.toSorted((a, b) => importance(b) - importance(a)), ...sample];
  return subjects.length > 0 ? subjects : opener.slice(0, 1);
}

export function isLasting(target: LocalTarget | undefined): target is LocalTarget {
  return !!target && !targetFault(target);
}

/** Takes the picture as a chapter would. Where that fails for its marks or its clip, it does without them. */
export async function provePicture(visit: Visit, wanted: Picture): Promise<Picture> {
  const attempts = [wanted, { marks: wanted.marks.slice(0, 1) }, { marks: [] }];
  for (const picture of attempts) {
    const { clip, marks }: Picture = picture;
    const step = toScreenshot(
      clip,
      marks.map(({ target }) => target),
    );
    const taken = await visit.perform(step).catch(asChapterFailure);
    if (taken instanceof Failure) {
      if (picture === attempts.at(-1) || !/^(TARGET|CLIP|ANNOTATION|PICTURE)/.test(taken.problems[0].code))
        throw taken;
      continue;
    }
    const dropped = visit.dropped.find(({ incidental }) => !incidental);
    if (dropped && taken?.shot?.indicators.some(({ kind }) => kind === "error"))
      fail(
        "WRITE_BLOCKED",
        `It shows an error without ${dropped.method} ${dropped.path}. If that only reads, put it under \`reads\` in manual.yaml.`,
      );
    return picture;
  }
  return { marks: [] };
}

export async function composePicture(visit: Visit, arrival: Arrival): Promise<Picture> {
  const { survey, kind, own } = arrival;
  const subjects = chooseSubjects(arrival).slice(0, 2 * MAX_MARKS);
  const isInDialog =
    kind !== "page" && survey.overlay?.kind === "dialog" && own.some((each) => has(each, "inOverlay"));
  const frame = isInDialog && survey.overlay?.small ? [survey.overlay] : [];
  const targets = await visit.targetsFor([...subjects, ...frame]);
  const clip = targets[subjects.length];
  const marks = subjects
    .flatMap((control, index) => (isLasting(targets[index]) ? { control, target: targets[index] } : []))
    .slice(0, MAX_MARKS)
    .sort((a, b) => survey.controls.indexOf(a.control) - survey.controls.indexOf(b.control));
  return { clip: isLasting(clip) ? clip : undefined, marks };
}
