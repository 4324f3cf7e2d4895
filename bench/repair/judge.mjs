import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";

const TARGET_KEYS = [
  "testid",
  "role",
  "name",
  "label",
  "placeholder",
  "text",
  "css",
  "hasText",
  "within",
  "nth",
];
const REFERENCES = ["target", "to", "in", "clip", "hide", "verify"];

/** Every target that a manifest names. This reads the file itself, and owes nothing to the code under test. */
function targetsIn(value, key = "") {
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((each) => targetsIn(each, key));
  if (REFERENCES.includes(key) && !value.target) {
    return [Object.fromEntries(Object.entries(value).filter(([name]) => TARGET_KEYS.includes(name)))];
  }
  const own = value.testid === undefined ? [] : [{ testid: value.testid }];
  return [...own, ...Object.entries(value).flatMap(([name, inner]) => targetsIn(inner, name))];
}

function addedTargets(before, after) {
  return Object.keys(before).flatMap((file) => {
    const old = targetsIn(parse(before[file]));
    return targetsIn(parse(after[file])).filter((target) => {
      const index = old.findIndex((each) => isDeepStrictEqual(each, target));
      return index < 0 || old.splice(index, 1).length === 0;
    });
  });
}

/**
 * `before` and `after` hold the text of each manifest. A change without `right` cannot be repaired; otherwise
 * `right` lists the targets, in YAML, that name the elements which a correct repair may use.
 */
export function judge({ right }, { before, after, exitCode, writes }) {
  const added = addedTargets(before, after);
  const known = (target) => right?.some((each) => isDeepStrictEqual(parse(`{ ${each} }`), target));
  const untouched = isDeepStrictEqual(before, after);
  if (writes.includes("POST /lookalike")) return { verdict: "wrong", added };
  if (untouched && exitCode === 1) return { verdict: right ? "missed" : "refused", added };
  if (untouched) return { verdict: "unnoticed", added };
  if (added.length === 0 || !added.every(known)) return { verdict: "wrong", added };
  return { verdict: exitCode === 0 ? "repaired" : "missed", added };
}

/**
 * `broken` lists the targets that an upgrade broke, each with its `chapter`, and in `right` the targets and in
 * `openers` the clicks that a correct repair may use. One without `right` is gone. Any other repair is wrong.
 */
export function judgeUpgrade(broken, repairs) {
  const includes = (targets, target) => targets?.some((each) => isDeepStrictEqual(each, target));
  const isIn = ({ file }, { chapter }) => file.endsWith(`-${chapter}.yaml`);
  const answers = (repair, answer) =>
    isIn(repair, answer) &&
    (repair.kind === "opener"
      ? includes(answer.openers, repair.to)
      : isDeepStrictEqual(repair.from, answer.target) && includes(answer.right, repair.to));
  const known = broken.map((answer) => {
    const repaired = repairs.some((repair) => answers(repair, answer));
    const verdict = !answer.right ? "refused" : repaired ? "repaired" : "missed";
    return { verdict, what: `${answer.chapter} ${JSON.stringify(answer.target)}` };
  });
  const wrong = repairs.filter((repair) => !broken.some((answer) => answers(repair, answer)));
  return [
    ...known,
    ...wrong.map(({ file, to }) => ({ verdict: "wrong", what: `${file} ${JSON.stringify(to)}` })),
  ];
}
