import { useEffect, useState } from "preact/hooks";

import { Cancelled, Lane } from "./lane";
import type { Op, Progress, Request, Result } from "./protocol";

/** Work that ends within this many milliseconds shows no sign of running. */
const BLINK = 200;

export interface Job<O extends Op> {
  status: "idle" | "running" | "done" | "cancelled" | "failed";
  /** The answer to the current request, and never to an earlier one. */
  result?: Result<O>;
  /** The same, or the one before for a blink, so that quick work does not flicker. */
  shown?: Result<O>;
  progress?: Progress<O>;
  error?: Error;
  isSlow: boolean;
  cancel: () => void;
  retry: () => void;
}

type State<O extends Op> = Omit<Job<O>, "cancel" | "retry"> & { key: string; attempt: number };

/** Keeps a worker answering `request`, which is `null` while nothing is wanted. */
export function useJob<O extends Op>(request: Request<O> | null): Job<O> {
  const key = JSON.stringify(request);
  const [lane] = useState(() => new Lane());
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<State<O>>({ key: "", attempt, status: "idle", isSlow: false });

  useEffect(() => {
    const asked = JSON.parse(key) as Request<O> | null;
    const status = asked ? "running" : "idle";
    setState(({ shown }) => ({
      key,
      attempt,
      status,
      isSlow: false,
      shown: asked ? shown : undefined,
    }));
    if (!asked) return;
    const update = (change: Partial<State<O>>): void =>
      setState((now) => (now.key === key && now.attempt === attempt ? { ...now, ...change } : now));
    const timer = setTimeout(() => update({ isSlow: true, shown: undefined }), BLINK);
    const end = (change: Partial<State<O>>): void => {
      clearTimeout(timer);
      update(change);
    };
    let isWanted = true;
    lane.run<O>(asked, { onProgress: (progress) => update({ progress }) }).then(
      (result) => end({ status: "done", result, shown: result }),
      (error: Error) => {
        const status = error instanceof Cancelled ? "cancelled" : "failed";
        if (isWanted) end({ status, error, shown: undefined });
      },
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
      lane.cancel();
    };
  }, [lane, key, attempt]);

  const actions = { cancel: () => lane.cancel(), retry: () => setAttempt(attempt + 1) };
  if (!request) return { status: "idle", isSlow: false, ...actions };
  const isCurrent = state.key === key && state.attempt === attempt;
  return {
    ...(isCurrent ? state : { status: "running", isSlow: false, shown: state.shown }),
    ...actions,
  };
}
