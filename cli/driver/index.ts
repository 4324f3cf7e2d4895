export { type Host, openHost } from "./browser/host.js";
export { StepFailure } from "./session/context.js";
export { withPosition } from "./session/problem-position.js";
export { type Replay, replay, withoutWords } from "./session/replay.js";
export { openSession, Session, type SessionOptions } from "./session/session.js";
export { summarizeScreen } from "./targets/inspector.js";
export { pickElement } from "./targets/pick.js";
export { listPageTools } from "./webmcp/page-tools.js";
export { defaultTimeout } from "./window/injected-script.js";
