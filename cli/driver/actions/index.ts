import type { Action, Step } from "../../manifest/schema/step.js";
import { screenshot } from "../capture/screenshot.js";
import { expect, wait, waitFor } from "./checks/expect.js";
import { remember } from "./checks/remember.js";
import { download } from "./download.js";
import { drag } from "./drag.js";
import { type ActionHandler, locateNothing } from "./handler.js";
import { press } from "./keys.js";
import { callTool, goto, switchTo } from "./navigation.js";
import { click, dblclick, dismiss, hover, rightclick } from "./pointer.js";
import { scroll } from "./scroll.js";
import { select } from "./select.js";
import { check, uncheck } from "./toggle.js";
import { withTooltip } from "./tooltip.js";
import { fill, type } from "./typing.js";
import { upload } from "./upload.js";

/** These do nothing in the browser: a flow is written out when it is loaded, and the others are for the reader. */
const nothing = { locate: locateNothing };

const handlers: { [Name in Action]: ActionHandler<Name> } = {
  goto,
  click,
  dblclick,
  rightclick,
  hover,
  fill,
  type,
  press,
  select,
  check,
  uncheck,
  upload,
  download,
  drag,
  scroll,
  dismiss,
  waitFor,
  wait,
  expect,
  remember,
  switchTo,
  screenshot: withTooltip(screenshot),
  callTool,
  use: nothing,
  note: nothing,
  image: nothing,
};

export function handlerFor(step: Step): ActionHandler<Action> {
  return handlers[step.action] as ActionHandler<Action>;
}
