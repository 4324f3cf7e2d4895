import { real } from "./real.js";
import { age } from "./timers.js";

/** Requests to one address that follow each other, each begun because the last one ended. */
interface Chain {
  open: number;
  /** From 1 on, the chain is a poll. */
  score: number;
  /** How long the last one took, and the page time at which it ended. */
  last?: { took: number; age: number };
}

const chains = new Map<string, Chain>();

/** The longer each answer is held back, the fewer it takes to show a poll. */
function weight({ took, age: ended }: { took: number; age: number }): number {
  if (took > 4000) return 1;
  if (took > 900) return 0.5;
  return ended === age() ? 0.1 : 0;
}

/** Page time must not stand still for a poll, since there is always another. */
export function follow(request: string): { isPoll: boolean; end(): void } {
  const chain = chains.get(request) ?? { open: 0, score: 0 };
  const started = real.now();
  chains.set(request, chain);
  if (chain.open++ === 0 && chain.last) chain.score += weight(chain.last);
  return {
    isPoll: chain.score >= 1,
    end() {
      chain.open--;
      chain.last = { took: real.now() - started, age: age() };
    },
  };
}

/** A read that follows an action is an answer to it, however slow the earlier ones were. */
export function forgetPolls(): void {
  for (const [request, { open }] of chains) if (open === 0) chains.delete(request);
}
