import { command } from "../../report/next.js";
import { Failure, type Problem } from "../../report/problem.js";
import { writeTarget } from "../../report/text.js";
import { checkWords } from "../checks/words.js";
import { manualLocales } from "../edition.js";
import type { PlannedStep, Project } from "../project.js";
import type { Step } from "../schema/step.js";
import { wordsIn } from "../words.js";
import { checkShape } from "../yaml/cursor.js";
import { readText } from "../yaml/text-file.js";
import { parseYaml, type YamlFile } from "../yaml/yaml-file.js";
import { emptyPlan, type Flows, nameShots, planList } from "./plan.js";
import { expandShorthand } from "./shorthand.js";

const AFTER = "--after";

/** Each text is shorthand such as `click:save,fill:name=Gate`, or YAML: one step or a list of them. */
export function parseAfter(project: Project, texts: string[]): PlannedStep[] {
  try {
    return planYaml(project, joinSteps(texts.flatMap(stepsIn)));
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    const [first, ...others] = thrown.problems;
    const asUsage = (problem: Problem): Problem => ({
      ...problem,
      code: "USAGE",
      next: [command("probe", "--help")],
    });
    throw new Failure(asUsage(first), ...others.map(asUsage));
  }
}

/** Steps that come as data. `label` stands where a file name would. */
export function planSteps(project: Project, steps: unknown[], label: string): PlannedStep[] {
  return planYaml(project, parseYaml(label, steps.map((step) => `- ${JSON.stringify(step)}\n`).join("")));
}

/** One step of a command line, in the text that it was written in. */
interface AfterStep {
  yaml: YamlFile;
  path: number[];
  value: unknown;
}

function stepsIn(text: string): AfterStep[] {
  const sources = /^\s*([[{]|- |\w+: .*\n|action: )/.test(text)
    ? [text]
    : expandShorthand(text).map(writeTarget);
  return sources.flatMap((source) => {
    const yaml = parseYaml(AFTER, source);
    const { value } = yaml;
    return Array.isArray(value)
      ? value.map((step, index) => ({ yaml, path: [index], value: step }))
      : [{ yaml, path: [], value }];
  });
}

function joinSteps(steps: AfterStep[]): YamlFile {
  return {
    file: AFTER,
    value: steps.map(({ value }) => value),
    locate([index, ...rest], part) {
      const given = steps[Number(index)];
      return (
        given?.yaml.locate([...given.path, ...rest], part) ?? { file: AFTER, line: 1, column: 1, source: "" }
      );
    },
    written([index, ...rest]) {
      const given = steps[Number(index)];
      return given?.yaml.written([...given.path, ...rest]);
    },
  };
}

function planYaml(project: Project, yaml: YamlFile): PlannedStep[] {
  if (!Array.isArray(yaml.value) || yaml.value.length === 0) return [];
  const { value, place, problems } = checkShape<Step[]>(yaml, "flow");
  const chapters = [...project.chapters.map(({ id }) => id), ...project.broken];
  const read = (file: string) => readText(project.root, file);
  const known = { root: project.root, read, chapters, locales: manualLocales(project.manual) };
  const flows: Flows = {
    names: Object.keys(project.flows),
    planFlow: (name) => ({ ...emptyPlan(), steps: project.flows[name] ?? [] }),
  };
  checkWords(wordsIn(value), place, known);
  const { steps } = planList(value, place, known, flows);
  const [first, ...others] = problems.filter(({ severity }) => severity === "error");
  if (first) throw new Failure(first, ...others);
  return nameShots(steps, "shot");
}
