import { mkdir } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import writeAtomically from "write-file-atomic";
import type { Session } from "../driver/index.js";
import { type Listing, toListing } from "../driver/targets/index.js";
import { command } from "../report/next.js";
import { fail } from "../report/problem.js";

/** The file is replaced, so a slip must not be able to name a chapter. */
export function resolvePicturePath(cwd: string, file: string): string {
  if (/\.png$/i.test(file)) return resolve(cwd, file);
  return fail("USAGE", "--picture writes a PNG. Give a file name that ends in .png.", {
    next: [command("probe", "--help")],
  });
}

/** Lists the screen, and saves a redacted picture of the window with the number of each listed element. */
export async function listWithPicture(
  session: Session,
  path: string,
  { all }: { all?: boolean },
): Promise<Listing> {
  const { screen, picture } = await session.inspectWithPicture();
  if (!picture)
    fail(
      "PICTURE_WITHHELD",
      "The screen could not be pictured with its secrets hidden, so there is no picture.",
      {
        next: [command("probe")],
      },
    );
  const listing = toListing(screen, { all });
  const elements = listing.elements.map((element, index) => ({ number: index + 1, ...element }));
  const drawn = toListing(picture.screen, { all }).elements.flatMap(({ box, states }, index) =>
    states.includes("offscreen") || box.width * box.height === 0 ? [] : { number: index + 1, box },
  );
  const { drawNumbers } = await import("../render/marks/numbers.js");
  const png = await drawNumbers(picture.png, screen, drawn);
  await mkdir(dirname(path), { recursive: true });
  await writeAtomically(path, png);
  return { ...listing, elements, picture: path };
}
