import { afterAll, expect, test } from "vitest";
import { isMissingProgram } from "../../cli/agent/author/missing-program.js";
import { mcpServerEntry } from "../../cli/agent/setup.js";
import { playwrightKey } from "../../cli/driver/actions/keys.js";
import { project } from "../support/project.js";

const folder = await project({ "bin/claude.cmd": "", "my tools/agent.exe": "" });
afterAll(folder.remove);

test.each([
  ["linux", "claude -p", 127, true],
  ["darwin", "nothing", 1, false],
  ["win32", "codex exec", 1, true],
  ["win32", '"my tools/gone" -p', 1, true],
  ["win32", "claude -p", 1, false],
  ["win32", '"my tools/agent" -p', 1, false],
  ["win32", "set A=1 && claude", 1, false],
  ["win32", "%AGENT% -p", 1, false],
] as const)("on %s, `%s` with exit code %i is missing: %s", (platform, line, code, missing) => {
  const env = { Path: `nowhere;${folder.path("bin")}`, PATHEXT: ".EXE;.CMD" };
  expect(isMissingProgram(line, `ended with exit code ${code}`, { env, cwd: folder.root, platform })).toBe(
    missing,
  );
});

test.each([
  ["win32", "cmd /c npx --no -- manualwright mcp"],
  ["darwin", "npx --no -- manualwright mcp"],
] as const)("on %s an MCP client starts `%s`", (platform, line) => {
  const { command, args } = mcpServerEntry([], platform);
  expect([command, ...args].join(" ")).toBe(line);
});

test.each([
  ["darwin", "ctrl+a", "ControlOrMeta+a"],
  ["darwin", "Control+Shift+Z", "ControlOrMeta+Shift+Z"],
  ["darwin", "Control+ArrowUp", "Control+ArrowUp"],
  ["win32", "Control+a", "Control+a"],
  ["linux", "controlormeta + s", "ControlOrMeta+s"],
] as const)("on %s, %s presses %s", (platform, written, pressed) => {
  expect(playwrightKey(written, platform)).toBe(pressed);
});
