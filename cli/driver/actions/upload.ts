import { basename, resolve as resolvePath } from "node:path";
import { locate } from "../targets/locate.js";
import { ownTarget, resolve, resolveClickable } from "../targets/resolve.js";
import { failUnsuitable, type LocatedField, readField } from "./fields.js";
import type { ActionHandler } from "./handler.js";
import { clickOn } from "./pointer.js";

export const upload: ActionHandler<"upload", LocatedField> = {
  async locate(context) {
    const own = ownTarget(context);
    await context.time.settle([own.target]);
    // The real input is usually hidden behind a button.
    const [[only, twin] = []] = await locate(context.bridge, [own.target]);
    const hidden = !twin && only?.state === "hidden" && (await readField(context, only, "file"));
    const element = hidden ? only : await resolve(context, own);
    return {
      element,
      field: await readField(context, element, "file"),
      targets: [{ ...own, found: element }],
    };
  },

  async perform(context, { file }, { element, field }) {
    const path = resolvePath(context.project.root, file);
    context.record.value = basename(path);
    if (field) {
      await context.act(element);
      const handle = await field.frame.evaluateHandle(
        (id): Element => Reflect.get(globalThis, Symbol.for("manualwright")).elementOf(id),
        field.id,
      );
      return handle.setInputFiles(path);
    }
    const asked = context.bridge.page.waitForEvent("filechooser", { timeout: 3000 }).catch(() => undefined);
    await clickOn(context, await resolveClickable(context, ownTarget(context)));
    await context.time.tick(50);
    const chooser =
      (await asked) ?? failUnsuitable(context, "a file field, or a button that opens a file chooser");
    await chooser.setFiles(path);
  },
};
