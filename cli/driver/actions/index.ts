import type { Action, StepOf } from "../../manifest/schema/step.js";
import { screenshot } from "../capture/screenshot.js";
import type { StepContext } from "../session/context.js";
import { expect, waitFor } from "./checks.js";
import { select, toggle, upload } from "./choosing.js";
import { callTool, goto, switchTo, wait } from "./navigation.js";
import { click, dismiss, drag, hover, scroll } from "./pointer.js";
import { fill, press, type } from "./typing.js";

type Handler<Name extends Action> = (
  context: StepContext,
  step: StepOf<Name>,
  timeout: number,
) => Promise<void>;

/** These do nothing in the browser: a flow is written out when it is loaded, and the others are for the reader. */
async function nothing(): Promise<void> {}

const handlers: { [Name in Action]: Handler<Name> } = {
  goto,
  click,
  dblclick: click,
  rightclick: click,
  hover,
  fill,
  type,
  press,
  select,
  check: toggle,
  uncheck: toggle,
  upload,
  drag,
  scroll,
  dismiss,
  waitFor,
  wait,
  expect,
  switchTo,
  screenshot,
  callTool,
  use: nothing,
  note: nothing,
  image: nothing,
};

export function handle(context: StepContext, timeout: number): Promise<void> {
  const { step } = context.planned;
  return (handlers[step.action] as Handler<Action>)(context, step, timeout);
}
