// npm run bench -- [--rounds N] [--cli FILE] [ROW…]. Each file in rows/ is a row, and exports `run`.
import { readdir } from "node:fs/promises";
import { availableParallelism, cpus } from "node:os";
import { basename } from "node:path";
import { askedRows, cleanUp, here, rounds } from "./harness.mjs";

try {
  const rows = (await readdir(here("rows"))).map((file) => basename(file, ".mjs"));
  const unknown = askedRows.find((name) => !rows.includes(name));
  if (unknown) throw new Error(`There is no benchmark ${unknown}. Choose from: ${rows.join(", ")}.`);
  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}, medians of ${rounds}`,
  );
  for (const name of askedRows.length > 0 ? askedRows : rows)
    await (await import(`./rows/${name}.mjs`)).run();
} finally {
  await cleanUp();
}
