import type { Problem } from "../../report/problem.js";
import type { DeclaredNames } from "../checks/known.js";
import { UniqueNames } from "../checks/names.js";
import { checkWords } from "../checks/words.js";
import { listFolder, YAML } from "../folder.js";
import { limits } from "../limits.js";
import type { FlowFile } from "../schema/chapter.js";
import { wordsIn } from "../words.js";
import { type Checked, checkFile, type YamlCursor } from "../yaml/cursor.js";
import { emptyPlan, type Flows, type Plan, planList } from "./plan.js";

/** The files in manifest/flows. Each is planned once, so that its mistakes are reported once. */
export class FlowFolder implements Flows {
  readonly names: string[];
  readonly plans = new Map<string, Plan>();
  readonly problems: Problem[];
  private readonly files = new Map<string, Checked<FlowFile>>();
  private readonly open: string[] = [];

  constructor(private readonly known: DeclaredNames) {
    const unique = new UniqueNames("flow");
    const read = listFolder(known.root, "manifest/flows", YAML).map(({ file, stem }) => {
      const flow = checkFile<FlowFile>(known.read, file, "flow");
      if (unique.claim(stem, flow.place)) this.files.set(stem, flow);
      return flow;
    });
    this.names = [...this.files.keys()];
    for (const [name, { place }] of this.files) this.planFlow(name, place);
    this.problems = read.flatMap((flow) => flow.problems);
  }

  planFlow(name: string, use: YamlCursor): Plan {
    const flow = this.files.get(name);
    const planned = this.plans.get(name);
    if (planned || !flow) return planned ?? emptyPlan();
    if (this.open.includes(name)) {
      const cycle = [...this.open.slice(this.open.indexOf(name)), name].join(" → ");
      use.error("FLOW_CYCLE", `The flow "${name}" uses itself: ${cycle}.`);
      return { ...emptyPlan(), flowFiles: new Set([flow.place.file]) };
    }
    this.open.push(name);
    const plan = this.plan(flow);
    this.open.pop();
    this.plans.set(name, plan);
    return plan;
  }

  /** The problems of the flows that any of these use, directly or not. */
  problemsBelow(users: Pick<Plan, "flowFiles">[]): Problem[] {
    return this.problems.filter(({ file = "" }) => users.some(({ flowFiles }) => flowFiles.has(file)));
  }

  private plan({ value, place }: Checked<FlowFile>): Plan {
    checkWords(wordsIn(value), place, this.known);
    const [steps, list] = Array.isArray(value) ? [value, place] : [value.steps, place.below("steps")];
    const plan = planList(steps, list, this.known, this);
    plan.flowFiles.add(place.file);
    plan.depth += 1;
    if (plan.depth === limits.flowDepth + 1) {
      place.error("LIMIT_EXCEEDED", `Flows use flows deeper than the limit of ${limits.flowDepth}.`);
    }
    return plan;
  }
}
