import { Failure } from "../../report/problem.js";
import { errorPageReason } from "../actions/navigation.js";
import { failStep, type SessionState, type StepContext } from "./context.js";

/** Fails for what went wrong beside the step itself, which is often the real cause of the step's own failure. */
export function throwIfPageFailed(state: SessionState, context?: StepContext): void {
  const violation = state.network.firstViolation();
  if (violation) throw new Failure(violation);
  checkDialogs(state, context);
  const fault = errorPageReason(state, state.pages.current.main);
  if (fault) failStep("HTTP_ERROR", `${fault}, so the window shows an error page.`);
}

function checkDialogs({ pages }: SessionState, context?: StepContext): void {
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
}
