import { Argument, Option } from "commander";
import type { CommandSpec } from "../command.js";
import { flags } from "./flags.js";

export const setup: CommandSpec[] = [
  {
    name: "init",
    summary: "start a project; never overwrites a file",
    options: [
      new Option("--url <url>", "the app's address (default: http://localhost:3000)"),
      new Option("--explore", "also walk the app, and draft a chapter for each screen"),
      new Option("--agents", "also write instructions, MCP configuration and profiles for coding agents"),
    ],
    load: () => import("../init.js"),
  },
  {
    name: "doctor",
    summary: "check Node, the browser, fonts and the app",
    load: () => import("../doctor.js"),
  },
  {
    name: "playwright",
    summary: "run the Playwright that manualwright uses, as in `playwright install chromium`",
    arguments: [new Argument("<args...>", "Playwright's own command and flags")],
    passesFlags: true,
    load: () => import("../playwright.js"),
  },
  {
    name: "validate",
    summary: "check the manifests, without a browser",
    arguments: [new Argument("[ids...]", "chapters to check (default: all)")],
    options: [flags.chapter("check"), flags.strict()],
    load: () => import("../validate.js"),
  },
  {
    name: "strings",
    summary: "exchange the author's wording with translators, as a PO file",
    options: [
      new Option("--export [file]", "write the wording of one locale (default: to standard output)"),
      new Option("--import <file>", "put a translated file back into the manifests").conflicts("export"),
      new Option("--locale <locale>", "the language to translate into; it may be new to the manual"),
      new Option("--force", "export over text that has not been imported, or import over newer translations"),
    ],
    load: () => import("../strings.js"),
  },
];
