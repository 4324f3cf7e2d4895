import { inLocale } from "../../manifest/edition.js";
import { Failure } from "../../report/problem.js";
import { errorPageReason } from "../actions/navigation.js";
import { failStep, type SessionState, type StepContext } from "./context.js";

/** What a step fails with when the app has not shown what it should. */
const SYMPTOMS =
  /^(TARGET_(NOT_FOUND|HIDDEN|COVERED|DISABLED)|OPTION_NOT_FOUND|EXPECT_FAILED|ACTION_FAILED|PAGE_(BLANK|BUSY))$/;
const APP_FAULTS = /^(WRITE_FAILED|LOAD_FAILED|HTTP_ERROR|SCRIPT_ERROR)$/;

/** Fails for a refused write, a failed load or a script's error since the last call. */
export function throwIfAppFailed({ health }: SessionState): void {
  const fault = health.takeFault();
  if (fault) throw new Failure(fault);
}

/** The failure to report: an ended session or a fault of the app, where one lies behind what was thrown. */
export async function findRootCause(state: SessionState, thrown: unknown): Promise<unknown> {
  const code = thrown instanceof Failure ? thrown.problems[0].code : "";
  if (!SYMPTOMS.test(code) && !APP_FAULTS.test(code)) return thrown;
  try {
    await state.sessionCheck?.throwIfSignedOut(state);
    if (SYMPTOMS.test(code)) throwIfAppFailed(state);
  } catch (cause) {
    if (cause instanceof Failure) return cause;
  }
  return thrown;
}

/**
 * Fails for a stopped write, an unexpected dialog, an app error or an error page. These are often why the step
 * failed.
 */
export function throwIfPageFailed(state: SessionState, context?: StepContext): void {
  const violation = state.network.firstViolation();
  if (violation) throw new Failure(violation);
  checkDialogs(state, context);
  // What went wrong at the start page fails the first step, so that `probe` can still show that page.
  if (context) throwIfAppFailed(state);
  const fault = errorPageReason(state, state.pages.current.main);
  if (fault) failStep("HTTP_ERROR", `${fault}, so the window shows an error page.`);
}

/** Tells the windows how to answer the native dialogs that a step raises. */
export function prepareForDialog({ pages, planned: { step }, secrets, edition }: StepContext): void {
  pages.answer = step.dialog;
  pages.promptText = step.answer === undefined ? undefined : secrets.expand(inLocale(step.answer, edition));
}

function checkDialogs(state: SessionState, context?: StepContext): void {
  const { pages } = state;
  const raised = pages.dialogs.splice(0);
  const unexpected = raised.find(({ expected }) => !expected);
  if (unexpected) {
    const asked = `The page asked ${JSON.stringify(unexpected.question)} in a native ${unexpected.kind} dialog.`;
    failStep("DIALOG_UNEXPECTED", `${asked} Add \`dialog: accept\` or \`dialog: dismiss\` to the step.`, [
      "action",
    ]);
  }
  if (!context) return;
  const { record, planned } = context;
  record.question = raised[0]?.question;
  if (planned.step.dialog && !record.skipped && raised.length === 0) {
    const message =
      "The step raised no native dialog. Remove `dialog`, and answer a dialog of the app's own with `click`.";
    failStep("DIALOG_MISSING", message, ["dialog"]);
  }
  state.dialogTexts = [...(state.dialogTexts ?? []), ...raised.map(({ question }) => question)];
  if (planned.step.answer === undefined || record.skipped) return;
  const prompt = raised.find(({ kind }) => kind === "prompt");
  if (!prompt)
    failStep("DIALOG_MISSING", "The step raised no prompt to type into. Remove `answer`.", ["answer"]);
  if (/password|passphrase|passcode|\bpin\b/i.test(prompt.question))
    state.secrets.add(pages.promptText ?? "");
  record.answer = pages.promptText;
}
