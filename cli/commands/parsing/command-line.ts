import { readFileSync } from "node:fs";
import { CommanderError, Option, Command as Program } from "commander";
import { packageFile } from "../../manifest/package-file.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import type { CommandSpec } from "../command.js";
import { restoreFlags } from "./npm-flags.js";

/** What the command line asks for. It is filled in as far as it could be read, so that errors can use it. */
export interface Call {
  name: string;
  json: boolean;
  verbose?: boolean;
  project?: string;
  spec?: CommandSpec;
  options: Record<string, unknown>;
  /** The answer to `--help` or `--version`. */
  text?: string;
}

export function readCommandLine(args: string[], specs: CommandSpec[], call: Call): void {
  const program = createProgram(specs, call);
  try {
    program.parse(restoreFlags(args, program), { from: "user" });
  } catch (thrown) {
    if (!(thrown instanceof CommanderError)) throw thrown;
    if (thrown.exitCode === 0) return;
    const names = specs.map((spec) => spec.name).join(", ");
    const message = thrown.code === "commander.help" ? `Name a command: ${names}.` : sentence(thrown.message);
    fail("USAGE", message, {
      suggestion: /Did you mean (\S+)\?/.exec(message)?.[1],
      next: [call.name ? command(call.name, "--help") : command("--help")],
    });
  } finally {
    call.json ||= program.opts().json === true;
    call.verbose = program.opts().verbose;
    call.project = program.opts().project;
  }
}

function createProgram(specs: CommandSpec[], call: Call): Program {
  const { version, description } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
  const program = new Program("manualwright")
    .description(description)
    .version(version)
    .addOption(new Option("--json", "print one JSON document on standard output, and nothing else"))
    .addOption(new Option("--verbose", "log each step, wait and request to standard error"))
    .addOption(new Option("--project <dir>", "the folder that holds manifest/manual.yaml"))
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => {
        call.text = (call.text ?? "") + text;
      },
      writeErr: () => {},
    })
    .hook("preSubcommand", (_program, called) => {
      call.name = called.name();
    });
  for (const spec of specs) addCommand(program, spec, call);
  return program;
}

function addCommand(program: Program, spec: CommandSpec, call: Call): void {
  const added = program
    .command(spec.name)
    .description(spec.summary)
    .allowUnknownOption(spec.passesFlags === true);
  for (const argument of spec.arguments ?? []) added.addArgument(argument);
  for (const option of spec.options ?? []) added.addOption(option);
  added.action(() => {
    const named = added.registeredArguments.map((each, index) => [each.name(), added.processedArgs[index]]);
    call.spec = spec;
    call.options = { ...Object.fromEntries(named), ...added.opts() };
  });
}

function sentence(message: string): string {
  return message.replace(/^error: (.)/, (_all, first) => first.toUpperCase()).replace(/\n\((.*)\)/, ". $1");
}
