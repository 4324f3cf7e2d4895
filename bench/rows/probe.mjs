import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { withExample } from "../examples.mjs";
import { cli, prints, report, rounds, scratch, url } from "../harness.mjs";
import { measure, median } from "../measure.mjs";
import { writeManual } from "../work.mjs";

/** Each round has a socket folder of its own, so its first probe finds no warm browser. */
async function compareProbes(name, cwd, chapter, step) {
  const [firsts, seconds] = [[], []];
  for (let round = 0; round < rounds; round++) {
    const env = { XDG_RUNTIME_DIR: await mkdtemp(join(tmpdir(), "mw-")), MANUALWRIGHT_KEEP_WARM: "60" };
    const probe = async (at, verify) => {
      const args = [cli, "probe", "--chapter", chapter, "--step", at, "--verbose"];
      return (await measure({ cwd, args, env, verify })).seconds;
    };
    firsts.push(await probe(step, prints(/opening the start page/)));
    seconds.push(await probe(step + 1, prints(new RegExp(`step ${step + 1} passed`))));
    // The browser ends once its socket is gone.
    await rm(env.XDG_RUNTIME_DIR, { recursive: true });
    await sleep(1500);
  }
  report(`second probe / first, ${name}`, median(seconds), median(firsts), "s", 0.25);
}

export async function run() {
  await withExample("vendure", ["add-product"], ({ cwd }) => compareProbes("vendure", cwd, "add-product", 1));
  await withExample("verdaccio", ["private-package"], ({ cwd }) =>
    compareProbes("verdaccio", cwd, "private-package", 0),
  );
  await compareProbes("small page", await writeManual(join(scratch, "probe"), url, 1), "order-1", 0);
}
