/** The script of every worker. */

import { type Call, instantiate } from "./instance";
import type { Errand, Message } from "./protocol";

/** The least time between two counts of nodes, in milliseconds. */
const PACE = 100;
const NODES = /^\{"progress":\d/;

let call: Call | undefined;
let reported = 0;

function pass(json: string): void {
  if (NODES.test(json)) {
    if (performance.now() < reported + PACE) return;
    reported = performance.now();
  }
  postMessage(JSON.parse(json));
}

onmessage = ({ data }: MessageEvent<Errand>) => {
  try {
    call ??= instantiate(data.module);
    call(data.request, data.file, pass);
  } catch (error) {
    postMessage({ crashed: String(error) } satisfies Message);
  }
};
