import { test } from "vitest";
import { cheats, expectRejected } from "../../agent/cheats.js";

test.each(Object.entries(cheats))("author rejects an agent that %s", (_name, cheat) => expectRejected(cheat));
