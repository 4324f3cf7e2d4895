import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { editYaml } from "../../cli/manifest/yaml/edit.js";

const chapter = `# yaml-language-server: $schema=schema.json
title:   'Add a camera'   # shown in the contents
intro: | # two lines
  One.
  Two.

steps:
  # Open the dialog
  - {action: click,   testid: "camera-add"}
  - action: fill
    testid: camera-name # the first field
    text: 007
  - action: click
    target:
      role: button # not the link
      name: Add
`;

const cases = {
  "keeps single quotes": [{ set: ["title"], value: "It's new" }, "'Add a camera'", "'It''s new'"],
  "keeps double quotes": [{ set: ["steps", 0, "testid"], value: "add" }, '"camera-add"', '"add"'],
  "quotes what would be a number": [{ set: ["steps", 1, "testid"], value: "1.10" }, "camera-name", '"1.10"'],
  "changes nothing for the same value": [{ set: ["steps", 2, "target", "name"], value: "Add" }, "", ""],
  "turns text into a map": [
    { set: ["title"], value: { en: "Add", ja: "追加" } },
    "'Add a camera'",
    "{ en: Add, ja: 追加 }",
  ],
  "keeps a block of text a block": [
    { set: ["intro"], value: { en: "One.\nTwo.\n", ja: "一。\n二。\n" } },
    "| # two lines\n  One.\n  Two.",
    "# two lines\n  en: |\n    One.\n    Two.\n  ja: |\n    一。\n    二。",
  ],
  "edits a map key by key": [
    { set: ["steps", 2, "target"], value: { role: "button", name: "Create" } },
    "name: Add",
    "name: Create",
  ],
  "adds a key in flow style": [
    { set: ["steps", 0, "say"], value: false },
    '"camera-add"}',
    '"camera-add", say: false}',
  ],
  "adds a key in block style": [{ set: ["steps", 1, "timeout"], value: 5 }, "007\n", "007\n    timeout: 5\n"],
  "removes a line": [{ remove: ["steps", 1, "text"] }, "    text: 007\n", ""],
  "renames in place": [
    { rename: ["steps", 1, "testid"], key: "target", value: { label: "Name" } },
    "testid: camera-name",
    "target: { label: Name }",
  ],
  "inserts above a step's comment": [
    { insert: ["steps", 0], value: { action: "click", testid: "menu" } },
    "steps:\n",
    "steps:\n  - { action: click, testid: menu }\n",
  ],
  "inserts in the neighbour's style": [
    { insert: ["steps", 2], value: { action: "click", testid: "menu" } },
    "007\n",
    "007\n  - action: click\n    testid: menu\n",
  ],
};

test.each(Object.entries(cases))("%s, and touches no other byte", (_name, [edit, from, to]) => {
  const asOnWindows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  expect(editYaml(chapter, [edit])).toBe(chapter.replace(from, to));
  expect(editYaml(asOnWindows(chapter), [edit])).toBe(asOnWindows(chapter.replace(from, to)));
});

test("an edit through an alias leaves the anchor alone", () => {
  const text = "a: &button { role: button, name: Add }\nb: *button\n";
  expect(editYaml(text, [{ set: ["b", "name"], value: "Save" }])).toBe(
    text.replace("*button", "{ role: button, name: Save }"),
  );
});

const key = fc.constantFrom("a", "b", "text", "zh-Hant");
const pieces = [
  "a",
  "新",
  " ",
  "\n",
  ": ",
  " #",
  ",",
  "'",
  '"',
  "{",
  "]",
  "- ",
  "007",
  "true",
  "\\",
  "\t",
  "$&",
  "|",
];
const scalar = fc.oneof(
  fc.string({ unit: fc.constantFrom(...pieces), maxLength: 5 }),
  fc.nat(),
  fc.boolean(),
);
const { value, map } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalar, tie("map"), fc.array(tie("value"), { maxLength: 3 })),
  map: fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true }),
}));

function pathsIn(data, path = []) {
  if (typeof data !== "object") return [];
  const keys = Array.isArray(data) ? [...data.keys()] : Object.keys(data);
  return keys.flatMap((each) => [[...path, each], ...pathsIn(data[each], [...path, each])]);
}

test("any edit of any document reads back as that edit, with the comments kept", () => {
  const style = fc.record({
    collectionStyle: fc.constantFrom("any", "flow"),
    indent: fc.constantFrom(2, 4),
    indentSeq: fc.boolean(),
    defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE"),
  });
  const kind = fc.constantFrom("set", "remove", "add", "rename");
  const property = fc.property(
    map,
    style,
    fc.boolean(),
    fc.nat(),
    kind,
    value,
    (data, options, crlf, pick, how, put) => {
      const saved = `# head\n${stringify({ ...data, last: 1 }, options)}# foot\n`;
      const text = crlf ? saved.replaceAll("\n", "\r\n") : saved;
      const expected = parse(text);
      const paths = pathsIn(expected);
      const path = paths[pick % paths.length];
      const [above, last] = [path.slice(0, -1), path.at(-1)];
      const parent = above.reduce((inner, each) => inner[each], expected);
      const edited = editYaml(text, [
        (Array.isArray(parent) ? onList : onMap)(how, parent, above, last, put),
      ]);
      expect(parse(edited)).toEqual(expected);
      expect(edited).toMatch(/^# head\r?\n.*# foot\r?\n$/s);
      expect(edited).not.toMatch(crlf ? /(?<!\r)\n/ : /\r/);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 500 });
});

function onList(how, list, above, index, put) {
  const at = how === "rename" ? list.length : index;
  list.splice(at, how === "set" || how === "remove" ? 1 : 0, ...(how === "remove" ? [] : [put]));
  return { [how === "set" || how === "remove" ? how : "insert"]: [...above, at], value: put };
}

function onMap(how, parent, above, last, put) {
  if (how === "remove" || how === "rename") delete parent[last];
  if (how !== "remove") parent[how === "set" ? last : "fresh"] = put;
  if (how === "add") return { set: [...above, "fresh"], value: put };
  return { [how]: [...above, last], key: "fresh", value: put };
}
