import { replace } from "../dom/patch.js";
import { send } from "./page/channel.js";
import { flush, guarded } from "./page/events.js";
import { noteAnswer } from "./page/reactions.js";
import { asksForPassword } from "./passwords.js";

/** The user answers these. Their functions return the answer, in any frame or window. */
export function recordDialogs(): void {
  for (const name of ["alert", "confirm", "prompt"] as const) {
    const apply = (ask: CallableFunction, self: unknown, args: unknown[]): unknown => {
      guarded(() => {
        noteAnswer();
        flush();
      });
      const given: unknown = Reflect.apply(ask, self, args);
      const answer = typeof given === "string" ? given : undefined;
      const password = answer !== undefined && asksForPassword(String(args[0]));
      send({ kind: "dialog", accepted: given !== false && given !== null, answer, password });
      return given;
    };
    replace(window, name, new Proxy(window[name], { apply }));
  }
}
