import { agentCodes } from "./codes/agent.js";
import { appCodes } from "./codes/app.js";
import { draftCodes } from "./codes/draft.js";
import { manifestCodes } from "./codes/manifest.js";
import { pipelineCodes } from "./codes/pipeline.js";
import { publishCodes } from "./codes/publish.js";
import { repairCodes } from "./codes/repair.js";
import { stepsCodes } from "./codes/steps.js";
import { upkeepCodes } from "./codes/upkeep.js";

export const codes = {
  ...manifestCodes,
  ...appCodes,
  ...stepsCodes,
  ...pipelineCodes,
  ...publishCodes,
  ...upkeepCodes,
  ...repairCodes,
  ...draftCodes,
  ...agentCodes,
} as const;

export type Code = keyof typeof codes;

/** The sections of docs/problems.md. */
export const codeGroups = {
  "Command line, manifests and set-up": manifestCodes,
  "App, browser and network": appCodes,
  "Steps and pictures": stepsCodes,
  Running: pipelineCodes,
  Publishing: publishCodes,
  "Check, coverage and review": upkeepCodes,
  Repair: repairCodes,
  Drafts: draftCodes,
  Agents: agentCodes,
};
