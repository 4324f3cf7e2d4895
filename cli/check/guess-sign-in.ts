import { type RecoverSignIn, verifyStep } from "../driver/sign-in/index.js";
import { appEdition, appLocales } from "../manifest/edition.js";
import { readLock, signInLockId } from "../record/lock.js";
import { listSites } from "../repair/edits/sites.js";
import { withLocale } from "../repair/edits/words.js";
import { History } from "../repair/history.js";
import { findAgain } from "../repair/search/find.js";
import { command } from "../report/next.js";
import type { Problem } from "../report/problem.js";
import { writeTarget } from "../report/text.js";
import { guardGuesses, isBrokenTarget, withTarget } from "./guess.js";

/**
 * Takes a role's sign-in past its broken steps, so that its chapters are checked too. Each break goes to `report`.
 * Only a sure match will do, since the step may type a password.
 */
export function createSignInRecovery(report: (problem: Problem) => void): RecoverSignIn {
  const guarded = new WeakSet<object>();
  return async (session, { project, edition, role }, planned, failure) => {
    const locked = (await readLock(project, signInLockId(role)))?.editions[appEdition(edition).name];
    const [site] = listSites(planned, project);
    if (!locked || !site || !isBrokenTarget(failure)) throw failure;
    const plan = [...(project.signIns[role] ?? []), verifyStep(project, role) ?? []].flat();
    const index = plan.findIndex(({ origin }) => origin.path.join() === planned.origin.path.join());
    const history = new History(locked, plan, appEdition(edition));
    const old = history.elementAt(index, site);
    const match = old && (await findAgain(session, old, old.target)).match;
    if (match?.evidence.grade !== "sure") throw failure;
    if (!guarded.has(session)) guardGuesses(session, history, plan, index);
    guarded.add(session);
    const step = withTarget(planned.step, site.slot, match.target);
    const record = await session.perform({ ...planned, step }).catch(() => Promise.reject(failure));
    // Each of the role's chapters looks for its `verify` too.
    if (planned.origin.path.at(-1) === "verify")
      Object.assign(project.manual.roles?.[role] ?? {}, {
        verify: {
          target: withLocale(site.written, match.target, appEdition(edition), appLocales(project.manual)),
        },
      });
    const [problem] = failure.problems;
    report({
      ...problem,
      message: `The sign-in of the role ${role} no longer works. ${problem.message} It is likely ${writeTarget(match.target)} now.`,
      next: [command("repair")],
    });
    return record;
  };
}
