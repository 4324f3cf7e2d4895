import type { Command, Option } from "commander";
import { calledByScript } from "../../report/npm-script.js";
import { fail } from "../../report/problem.js";

/**
 * Without `--`, npm keeps a script's flags for itself: `--locale=en` becomes npm_config_locale=en, and
 * `--locale en` becomes npm_config_locale=true with `en` left as an argument. This puts them back.
 */
export function restoreFlags(args: string[], program: Command): string[] {
  const [name = "", ...rest] = args;
  const called = program.commands.find((command) => command.name() === name);
  if (!called || !calledByScript()) return args;
  // `force` is also npm's own setting, and must not overwrite files unless it was meant for us.
  const swallowed = [...program.options, ...called.options].filter(
    (option) => kept(option) && !["force", "version"].includes(option.name()),
  );
  const separated = swallowed.filter((option) => option.required && kept(option) === "true");
  const whole = swallowed.filter((option) => !separated.includes(option)).flatMap(asWritten);
  if (
    separated.length > 1 ||
    (separated.length === 1 && rest.length !== 1 && separated[0]?.name() !== "chapter")
  ) {
    const flags = separated.map((option) => option.long).join(" and ");
    fail("USAGE", `npm took ${flags} for itself. Put -- before the flags: npm run ${name} -- …`);
  }
  // The app's own `npm run` would warn about them.
  for (const option of swallowed) delete process.env[npmVariable(option)];
  return [name, ...whole, ...separated.map((option) => `--${option.name()}`), ...rest];
}

function npmVariable(option: Option): string {
  return `npm_config_${option.name().replaceAll("-", "_")}`;
}

function kept(option: Option): string | undefined {
  return process.env[npmVariable(option)];
}

function asWritten(option: Option): string[] {
  const value = kept(option) ?? "";
  if (!option.required && value === "true") return [`--${option.name()}`];
  // npm joins the values of a repeated flag with an empty line.
  return option.isBoolean() ? [] : value.split("\n\n").map((each) => `--${option.name()}=${each}`);
}
