import { copyManual, editManual, freePort } from "../examples.mjs";
import { compare, here, lockedRun } from "../harness.mjs";

const CHAPTERS = ["add-product", "change-price", "delete-product"];

/** Two editions of chapters that write. Each `run` starts and stops the app itself. */
async function runOn(instances) {
  const { cwd } = await copyManual("vendure", CHAPTERS, await freePort());
  await editManual(cwd, (manual) => {
    manual.set("variants", { dark: { colorScheme: "dark" } });
    manual.setIn(["app", "start"], `node "${here("../examples/vendure/serve.mjs")}"`);
    manual.setIn(["app", "reset"], `node "${here("../examples/vendure/seed.mjs")}"`);
    manual.setIn(["app", "instances"], instances);
  });
  return lockedRun(cwd, 3);
}

export async function run() {
  await compare("two editions, two instances / one", 0.7, await runOn(2), await runOn(1));
}
