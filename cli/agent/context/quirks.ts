import type { RootContent } from "mdast";
import { definitionFor } from "../../manifest/actions/index.js";
import type { Project } from "../../manifest/project.js";
import { namedBy } from "../../manifest/targets.js";
import type { Control } from "../../record/record.js";
import { writeTarget } from "../../report/text.js";
import { bullets, codes, heading, type Line, type Observations } from "./notes.js";

const MAX_EXAMPLES = 8;

/** What would surprise the writer of a chapter, as far as it has been seen. */
export function quirks(project: Project, seen: Observations): RootContent[] {
  const steps = seen.runs.flatMap(({ record }) => record.steps);
  const traffic = seen.runs.map(({ record }) => record.traffic);
  const planned = seen.runs.flatMap(({ chapter }) => chapter.plan.map(({ step }) => step));
  const controls: Control[] = [
    ...(seen.start?.screen.elements.filter(({ control }) => control) ?? []),
    ...steps.flatMap(({ screen, shot }) => (screen ?? shot)?.controls ?? []),
  ];
  const targetsWhere = (test: (control: Control) => unknown) =>
    controls.filter(test).map(({ target }) => writeTarget(target));
  const named = (holders: object[]) => holders.flatMap((holder) => namedBy(holder) ?? []).map(writeTarget);
  const redactions = [project.manual, ...planned].flatMap(
    (holder) => ("redact" in holder && holder.redact) || [],
  );
  const observed: [string, string[]][] = [
    [
      "These test ids repeat, so a target needs `within`, `hasText` or `nth`",
      controls.flatMap(({ testid, target }) => (testid && Object.keys(target).length > 1 ? testid : [])),
    ],
    [
      "These controls have no label, so a step on one needs `label` unless its icon will do, and a badge needs a `legend`",
      targetsWhere(({ label }) => label === ""),
    ],
    [
      "These controls can be told from their twins only by position",
      targetsWhere(({ target }) => target.nth),
    ],
    [
      "The start page sends these writes by itself; they belong under `reads` or `block` if they change nothing",
      seen.start?.writes ?? [],
    ],
    [
      "The app asks these questions in a native dialog, so the step needs `dialog`",
      steps.flatMap(({ question }) => question ?? []),
    ],
    [
      "These are there only at times, and chapters `dismiss` them",
      named(planned.filter((step) => definitionFor(step).element === "ifPresent")),
    ],
    ["These hold secrets, and must be redacted in every picture", named(redactions)],
    [
      "Writes over these channels cannot be seen, so a chapter that uses one needs `alone: true`",
      traffic.flatMap(({ unseen }) => unseen),
    ],
    ["These requests are answered by mocks, not by the app", traffic.flatMap(({ mocked }) => mocked)],
  ];
  const lines = observed
    .filter(([, values]) => values.length > 0)
    .map(
      ([words, values]): Line => [
        ...worded(words),
        ": ",
        ...codes([...new Set(values)].slice(0, MAX_EXAMPLES)),
        ".",
      ],
    );
  return [heading(1, "Quirks"), bullets([testIds(controls), ...lines, data(project)])];
}

function worded(words: string): Line {
  return words.split("`").flatMap((part, index) => (index % 2 === 0 ? [part] : codes([part])));
}

function testIds(controls: Control[]): Line {
  const distinct = [...new Map(controls.map((control) => [writeTarget(control.target), control])).values()];
  const named = distinct.filter(({ testid }) => testid !== undefined).length;
  const advice = named < distinct.length ? " `probe --all` gives a target for the others." : "";
  return worded(`Of ${distinct.length} controls seen, ${named} have a test id.${advice}`);
}

function data({ manual }: Project): Line {
  if (manual.app.reset === undefined)
    return worded("There is no `app.reset`: what a chapter writes stays, and is there in the next run.");
  return worded(
    "`app.reset` puts the data back before each pass. A chapter that relies on another's data lists it in `needs`.",
  );
}
