import { useEffect, useState } from "preact/hooks";

import { Cancelled, Lane } from "../engine/lane";
import type { Estimate } from "../engine/protocol";

/** A point of the history is kept once the samples have grown by this factor. */
const GROWTH = 1.03;

export interface Plan {
  samples: number;
  seed: number;
}

export interface Sampling {
  plan: Plan;
  /** The estimate at intervals, ending with the latest. */
  history: Estimate[];
  isRunning: boolean;
  error?: Error;
  start: (plan: Plan) => void;
  stop: () => void;
}

function extended(history: Estimate[], latest: Estimate): Estimate[] {
  const [before, last] = [history.at(-2), history.at(-1)];
  const isTooClose = before && last && last.samples < before.samples * GROWTH;
  return [...(isTooClose ? history.slice(0, -1) : history), latest];
}

/** Runs `first` at once, and another plan on request. */
export function useSampling(first: Plan): Sampling {
  const [lane] = useState(() => new Lane());
  const [plan, setPlan] = useState(first);
  const [history, setHistory] = useState<Estimate[]>([]);
  const [end, setEnd] = useState<{ plan: Plan; error?: Error } | null>(null);

  useEffect(() => {
    const onProgress = (latest: Estimate): void =>
      setHistory((earlier) => extended(earlier, latest));
    lane.run<"estimate">({ op: "estimate", ...plan }, { onProgress }).then(
      () => setEnd({ plan }),
      (error: Error) => setEnd({ plan, error: error instanceof Cancelled ? undefined : error }),
    );
    return () => lane.cancel();
  }, [lane, plan]);

  return {
    plan,
    history,
    isRunning: end?.plan !== plan,
    error: end?.plan === plan ? end.error : undefined,
    start: (next) => {
      lane.cancel();
      setHistory([]);
      setPlan(next);
    },
    stop: () => lane.cancel(),
  };
}
