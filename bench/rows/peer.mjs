import { join } from "node:path";
import { CHAPTERS, compare, fullRun, scratch, url } from "../harness.mjs";
import { leavesPictures, writeShotlist } from "../work.mjs";

export async function run() {
  const cwd = await writeShotlist(join(scratch, "shotlist"), url, CHAPTERS).catch(
    ({ shortMessage, message }) => {
      console.log(`shotlist could not be installed, so it was not measured. ${shortMessage ?? message}`);
    },
  );
  if (!cwd) return;
  const shotlist = {
    cwd,
    args: ["node_modules/.bin/shotlist", "--all"],
    clear: ["screenshots/out"],
    verify: leavesPictures(join(cwd, "screenshots/out"), CHAPTERS),
  };
  await compare("run / shotlist", undefined, await fullRun("peer", CHAPTERS), shotlist);
}
