import type { Code } from "../../report/codes.js";
import { error, Failure, type Problem, type ProblemDetails, warning } from "../../report/problem.js";
import { type SchemaName, shapeFaults } from "../loading/shape.js";
import type { Origin, Path } from "../project.js";
import { advice, closestWord } from "../suggest.js";
import type { ReadText } from "./text-file.js";
import { parseYaml, type YamlFile } from "./yaml-file.js";

/** A place in a file that is being checked. Problems reported here join those of the file. */
export interface YamlCursor extends Origin {
  below(...path: Path): YamlCursor;
  keyAt(): ReturnType<Origin["at"]>;
  /** The value here has the schema's type, though something inside it may not. */
  hasValidType(): boolean;
  /** The value here agrees with the schema throughout. Checking any other would report one mistake twice. */
  isValid(): boolean;
  error(code: Code, message: string, details?: ProblemDetails): void;
  warn(code: Code, message: string, details?: ProblemDetails): void;
  /** Reports a `name` that is not among `names`. Without `names`, their own definition is at fault. */
  refer(noun: string, name: string, names: readonly string[] | undefined): void;
}

/** `value` can be trusted only where `place` says so. */
export interface Checked<Value> {
  value: Value;
  place: YamlCursor;
  problems: Problem[];
}

export function checkFile<Value>(read: ReadText, file: string, schema: SchemaName): Checked<Value> {
  try {
    return checkShape(parseYaml(file, read(file)), schema);
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    const { problems } = thrown;
    return { value: {} as Value, place: placeIn(parseYaml(file, ""), [], [[]], problems), problems };
  }
}

export function checkShape<Value>(yaml: YamlFile, schema: SchemaName): Checked<Value> {
  const faults = shapeFaults(yaml, schema);
  const problems = faults.map(({ problem }) => problem);
  const paths = faults.flatMap((fault) => fault.paths);
  return { value: (yaml.value ?? {}) as Value, place: placeIn(yaml, [], paths, problems), problems };
}

/** The entries of a list that agree with the schema, each with its place. */
export function validItems<Item>(items: Item[] | undefined, place: YamlCursor): [Item, YamlCursor][] {
  if (!place.hasValidType() || !Array.isArray(items)) return [];
  return items
    .map((item, index): [Item, YamlCursor] => [item, place.below(index)])
    .filter(([, at]) => at.isValid());
}

function placeIn(yaml: YamlFile, path: Path, faults: Path[], problems: Problem[]): YamlCursor {
  const at = (...below: Path) => yaml.locate([...path, ...below]);
  const hasValidType = () => !faults.some((fault) => startsWith(path, fault));
  return {
    file: yaml.file,
    path,
    at,
    keyAt: () => yaml.locate(path, "key"),
    below: (...below) => placeIn(yaml, [...path, ...below], faults, problems),
    hasValidType,
    isValid: () => hasValidType() && !faults.some((fault) => startsWith(fault, path)),
    error: (code, message, details) => void problems.push(error(code, message, { ...at(), ...details })),
    warn: (code, message, details) => void problems.push(warning(code, message, { ...at(), ...details })),
    refer(noun, name, names) {
      if (!names || names.includes(name)) return;
      const suggestion = closestWord(name, names);
      const message = `There is no ${noun} "${name}". ${advice(suggestion, names)}`;
      problems.push(error("UNKNOWN_REFERENCE", message, { ...at(), suggestion }));
    },
  };
}

function startsWith(path: Path, start: Path): boolean {
  return start.every((key, index) => path[index] === key);
}
