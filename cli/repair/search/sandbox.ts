import type { Session } from "../../driver/index.js";
import type { Step } from "../../manifest/schema/step.js";
import type { LockWrite } from "../../record/lock.js";
import { Failure, isOutage } from "../../report/problem.js";
import { WriteGate } from "../write-gate.js";
import { asLocked } from "./remembered.js";

/** A step failed, and neither the app, the browser nor our own code did. */
export function isStepFailure(thrown: unknown): thrown is Failure {
  return thrown instanceof Failure && !thrown.problems.some(isOutage);
}

/** A gate on the session's writes. It does not expect those that the manual now lists under `reads` or `block`, or mocks. */
export function createGate(session: Session, writes: LockWrite[]): WriteGate {
  const { network, home } = session.window;
  const gate = new WriteGate(
    writes.filter(({ request }) => {
      const [method = "", path = ""] = request.split(" ");
      const sent = { method, url: URL.canParse(path, home) ? new URL(path, home).href : home };
      return !network.isRead(sent) && !network.isReplaced(sent);
    }),
  );
  network.permit = (write) => gate.permit({ ...write, path: asLocked(session, write.path) });
  return gate;
}

/** Runs in the page. A WebSocket is the one way to change data that the write guard cannot stop. */
function setSocketsMuted(muted: boolean): void {
  const key = Symbol.for("manualwright.send");
  const prototype: WebSocket & { [key]?: WebSocket["send"] } = WebSocket.prototype;
  prototype[key] ??= prototype.send;
  prototype.send = muted ? () => {} : prototype[key];
}

/** A session in which steps that are no part of the chapter can be tried, behind a write gate. */
export class Sandbox {
  /** False once an attempt has left the page in a state that only a new window undoes. */
  usable = true;
  /** Whether a control was clicked that is no part of the chapter. */
  explored = false;
  /** Whether the gate sees every write of the app, as far as we know. */
  readonly seesAllWrites: boolean;

  constructor(
    readonly session: Session,
    readonly gate: WriteGate,
    alone: boolean,
  ) {
    this.seesAllWrites = !session.window.desktop && !alone;
  }

  /** False when the step fails, or tries to write. */
  async attempt(step: Step, timeout = 1000): Promise<boolean> {
    try {
      await this.session.perform({
        step: { ...step, timeout },
        number: 0,
        origin: this.session.state.project.origin,
      });
      return true;
    } catch (thrown) {
      if (!isStepFailure(thrown)) throw thrown;
      return false;
    }
  }

  /** As `attempt`, and nothing that the page does meanwhile reaches the app's data. */
  async attemptReadOnly(step: Step): Promise<boolean> {
    this.explored = true;
    const { mode } = this.gate;
    this.gate.mode = "closed";
    await this.muteSockets(true);
    const done = await this.attempt(step);
    await this.muteSockets(false);
    this.gate.mode = mode;
    this.usable &&= done;
    return done;
  }

  private async muteSockets(muted: boolean): Promise<void> {
    const frames = this.session.window.context.pages().flatMap((page) => page.frames());
    await Promise.allSettled(frames.map((frame) => frame.evaluate(setSocketsMuted, muted)));
  }
}
