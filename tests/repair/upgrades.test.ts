import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { manual, project, serve } from "../support/project.js";

const read = (file) => readFileSync(new URL(`../pages/upgrades/${file}`, import.meta.url), "utf8");
const cases = Object.entries(parse(read("cases.yaml"))).map(([id, each]: [string, object]) => ({
  id,
  ...each,
}));

// `then` changes manual.yaml for every chapter, so a case that has it gets a project of its own.
const groups = [
  cases.filter((each) => !each.then),
  ...cases.filter((each) => each.then).map((each) => [each]),
];

test.each(groups.map((group) => [group.map(({ id }) => id).join(", "), group]))(
  "%s",
  async (_name, group) => {
    let release = "before";
    const answer = ({ method, url }, response) => {
      const known = method === "GET" && group.some(({ id }) => url === `/${id}`);
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(known ? read(`${url.slice(1)}/${release}.html`) : "{}");
    };
    await using app = await serve(new Proxy({}, { get: () => answer }));
    const file = (id) => `manifest/10-${id}.yaml`;
    const chapters = group.map(({ id }) => [file(id), `start: /${id}\n${read(`${id}/chapter.yaml`)}`]);
    await using copy = await project({
      "manifest/manual.yaml": manual(app.url),
      ...Object.fromEntries(chapters),
    });
    expect((await copy.json(["run"])).exitCode).toBe(0);
    release = "after";
    await copy.write("manifest/manual.yaml", manual(app.url, group[0].then));

    const { problems, exitCode } = await copy.json(["repair", "--write"]);
    const errors = problems.filter(({ severity }) => severity === "error");
    const refused = group.filter(({ exit }) => exit).map(({ id }) => id);
    expect(
      errors.map(({ chapter }) => chapter),
      JSON.stringify(errors),
    ).toEqual(refused);
    expect(exitCode).toBe(refused.length > 0 ? 1 : 0);
    for (const { id, has } of group)
      for (const text of has) expect(await copy.read(file(id))).toContain(text);
    const differing = problems
      .filter(({ code }) => code === "REPAIR_WRITES_DIFFER")
      .map(({ chapter }) => chapter);
    expect(differing.sort()).toEqual(
      group[0].then ? [] : ["autosave-sent-twice", "endpoint-moved", "gained-a-twin"],
    );
    const working = group.filter(({ exit }) => !exit).map(({ id }) => id);
    expect((await copy.json(["run", ...working])).exitCode).toBe(0);
  },
);
