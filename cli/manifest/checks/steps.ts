import { definitionFor, referencesIn } from "../actions/index.js";
import type { Action, Step, StepOf } from "../schema/step.js";
import { namedBy } from "../targets.js";
import { validItems, type YamlCursor } from "../yaml/cursor.js";
import type { DeclaredNames } from "./known.js";
import { checkName, UniqueNames } from "./names.js";
import {
  checkEntryNaming,
  checkNaming,
  checkRedaction,
  checkReference,
  type ElementKeys,
} from "./targets.js";
import { checkFileExists, checkPictureFile } from "./values.js";

type StepCheck<Name extends Action> = (step: StepOf<Name>, place: YamlCursor, root: string) => void;

/** For the actions that have rules beyond their definition. */
const furtherChecks: { [Name in Action]?: StepCheck<Name> } = {
  expect: checkExpect,
  screenshot: checkScreenshot,
  image: checkImage,
  upload: checkUpload,
  remember: checkRemember,
};

/** What the schema cannot say of one step. Flows are checked as they are planned. */
export function checkStep(step: Step, place: YamlCursor, { root }: DeclaredNames): void {
  const { element, kind } = definitionFor(step);
  if (element === "required" || element === "ifPresent")
    checkNaming(step as ElementKeys, place, `A ${step.action} step`);
  else if (element && kind !== "check") checkNaming(step as ElementKeys, place);
  for (const [key, reference] of referencesIn(step)) checkReference(reference, place.below(key));
  if (step.answer !== undefined && step.dialog !== "accept")
    place.below("answer").error("MISSING_KEY", "`answer` needs `dialog: accept` on the same step.");
  (furtherChecks[step.action] as StepCheck<Action> | undefined)?.(step, place, root);
}

function checkUpload({ file }: StepOf<"upload">, place: YamlCursor, root: string): void {
  if (typeof file === "string") checkFileExists(file, place.below("file"), root);
  else for (const [each, at] of validItems(file, place.below("file"))) checkFileExists(each, at, root);
}

function checkRemember({ as, pattern = {} }: StepOf<"remember">, place: YamlCursor): void {
  if (!/^[A-Za-z_]\w*$/.test(as)) {
    const message = `The name "${as}" may hold only ASCII letters, digits and _, and cannot start with a digit.`;
    place.below("as").error("INVALID_NAME", message);
  }
  for (const source of typeof pattern === "string" ? [pattern] : Object.values(pattern)) {
    try {
      new RegExp(source);
    } catch {
      const message = `"${source}" is not a regular expression. Put \\ before a bracket that is meant as text.`;
      place.below("pattern").error("INVALID_VALUE", message);
    }
  }
}

function checkImage(step: StepOf<"image">, place: YamlCursor, root: string): void {
  if (step.name !== undefined) checkName("shot name", step.name, place.below("name"));
  for (const [locale, file] of Object.entries(
    typeof step.file === "string" ? { "": step.file } : step.file,
  )) {
    checkPictureFile(file, place.below("file", locale), root);
  }
}

function checkExpect(step: StepOf<"expect">, place: YamlCursor): void {
  const needsNoElement =
    (step.url ?? step.clipboard ?? step.dialogText) !== undefined &&
    (step.text ?? step.value ?? step.count) === undefined;
  if (!namedBy(step) && step.text !== undefined) {
    const hint = 'To expect words anywhere on the screen, write target: { text: … } in place of "text".';
    place.error("INVALID_TARGET", `An expect step needs an element: add "testid" or "target". ${hint}`);
  } else checkNaming(step, place, needsNoElement ? undefined : "An expect step");
}

function checkScreenshot(step: StepOf<"screenshot">, place: YamlCursor): void {
  if (step.name !== undefined) checkName("shot name", step.name, place.below("name"));
  const { clip } = step;
  if (Array.isArray(clip))
    for (const entry of validItems(clip, place.below("clip"))) checkReference(...entry);
  else if (clip && !("width" in clip)) checkReference(clip, place.below("clip"));
  const keys = new UniqueNames("legend key");
  for (const [annotation, at] of validItems(step.annotate, place.below("annotate"))) {
    checkEntryNaming(annotation, at, "An annotation");
    if (annotation.key !== undefined) keys.claim(annotation.key, at.below("key"));
  }
  for (const [redaction, at] of validItems(step.redact, place.below("redact"))) {
    checkRedaction(redaction, at);
    if (redaction.optional)
      at.below("optional").error(
        "INVALID_VALUE",
        "A picture's own entry must match. Move this one to `redact` in manual.yaml.",
      );
  }
  for (const key of ["hide", "reveal"] as const)
    for (const entry of validItems(step[key], place.below(key))) checkReference(...entry);
}
