/** The JavaScript side of bindings/wasm: the npm package's API, and the engine of the page. */

import type { Message, Op, Progress, Request, Result } from "./calls.js";
import type {
  Answer,
  ClueReading,
  DeduceOptions,
  Extension,
  Options,
  Posed,
  Predecessor,
  Problem,
  Solved,
  Translated,
} from "./protocol.js";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  run(length: number): void;
}

/** `retract` lists at most this many predecessors. Each ply can multiply them by hundreds. */
const MOST_PREDECESSORS = 100_000;

/** The input or the options cannot be used. The message names the place and the cause. */
export class Refused extends Error {
  override name = "Refused";

  /** @internal */
  constructor(
    /** @internal */
    readonly reason: Translated<string>,
    lang: keyof Translated<string> = "en",
  ) {
    super(reason[lang]);
  }
}

/** The engine stopped in mid-call, most likely for lack of memory. Load another. */
export class Crashed extends Error {
  override name = "Crashed";
}

/** Hears of a call while it runs. It must not use the engine. */
export interface Listening {
  /** Is told the positions searched so far, about every thousand. */
  onNodes?: (nodes: number) => void;
}

export type CheckOptions = Partial<Options> & Listening;

export interface RetractOptions extends CheckOptions {
  /** How many moves to take back, 1 by default. */
  depth?: number;
}

export interface SolveOptions extends Partial<Problem>, Listening {
  variant?: Options["variant"];
  handicap?: Options["handicap"];
  start?: Options["start"];
  format?: Options["format"];
  lang?: Options["lang"];
  /** Is told the games found so far, whenever there are many more. */
  onProgress?: (solved: Solved) => void;
}

export interface ClueOptions extends Partial<DeduceOptions>, Listening {
  format?: Options["format"];
  lang?: Options["lang"];
}

/** What `deduce --json` writes. */
export interface Deduced extends Solved {
  clues: ClueReading[];
  /** For a cook with an intended game: single clues that leave only that game. */
  proposals?: ClueReading[];
}

/** @internal */
export interface Extras<O extends Op> extends Listening {
  file?: Uint8Array;
  lang?: Options["lang"];
  onProgress?: (progress: Progress<O>) => void;
}

function posed(text: string, settings: Omit<SolveOptions, "onNodes" | "onProgress">): Posed {
  const { variant, handicap, start, format, lang, ...problem } = settings;
  const question = { text, options: { variant, handicap, start, format, lang } };
  return { question, problem, known: null };
}

/** Every call blocks until it has its answer, so a page should make long ones in a worker. */
export class Engine {
  private exports!: Exports;
  /** It is set for the length of a call, and stays set if that does not end cleanly. */
  private receive: ((json: string) => void) | undefined;

  private constructor() {}

  /** An engine from the package's `engine.wasm`, as bytes or compiled. */
  static async from(wasm: BufferSource | WebAssembly.Module): Promise<Engine> {
    const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
    const [engine, decoder] = [new Engine(), new TextDecoder()];
    const send = (address: number, length: number): void =>
      engine.receive?.(decoder.decode(engine.bytes(address, length)));
    const { exports } = await WebAssembly.instantiate(module, { host: { send } });
    engine.exports = exports as unknown as Exports;
    return engine;
  }

  /**
   * Whether each position in `input` can arise in play. That is text in any form that is read, or
   * the bytes of a file. A position that cannot be read gets the verdict `invalid`.
   */
  check(input: string | Uint8Array, { onNodes, ...options }: CheckOptions = {}): Answer[] {
    const file = typeof input === "string" ? new TextEncoder().encode(input) : input;
    if (!ArrayBuffer.isView(file))
      throw new TypeError("the input must be a string or a Uint8Array");
    return this.request<"check">({ op: "check", options }, { file, onNodes, lang: options.lang });
  }

  /** The legal last moves of the one position in `text`, each before its own last moves. */
  retract(text: string, { depth = 1, onNodes, ...options }: RetractOptions = {}): Predecessor[] {
    const found = this.request<"retract">(
      { op: "retract", question: { text, options }, depth, most: MOST_PREDECESSORS + 1 },
      { onNodes, lang: options.lang },
    );
    if (found.length <= MOST_PREDECESSORS) return found;
    throw new RangeError(`there are over ${MOST_PREDECESSORS} predecessors at depth ${depth}`);
  }

  /** Counts the games of one length that lead to the one position in `text`. */
  solve(text: string, settings: SolveOptions = {}): Solved {
    const { onNodes, onProgress, ...rest } = settings;
    return this.request<"solve">(
      { op: "solve", ...posed(text, rest) },
      { onNodes, lang: rest.lang, onProgress: ({ solved }) => onProgress?.(solved) },
    ).solved;
  }

  /** The next moves after which the problem in `text` is sound. */
  extend(text: string, { onNodes, ...rest }: Omit<SolveOptions, "onProgress"> = {}): Extension[] {
    const request = { op: "extend", ...posed(text, rest) } as const;
    const { moves } = this.request<"extend">(request, { onNodes, lang: rest.lang });
    return moves.map(({ extension }) => extension);
  }

  /** Counts the mating games that fit the clues in `text`. Over 9 plies it can take hours. */
  deduce(text: string, { onNodes, format, lang = "en", ...settings }: ClueOptions = {}): Deduced {
    const { solutions, clues, proposals } = this.request<"deduce">(
      { op: "deduce", text, options: { format, lang }, settings, longest: null },
      { onNodes, lang },
    );
    const proposed = proposals[lang];
    return { ...solutions.solved, clues: clues[lang], ...(proposed && { proposals: proposed }) };
  }

  /** Any request of the protocol, which changes with the page. @internal */
  request<O extends Op>(request: Request<O>, extras: Extras<O> = {}): Result<O> {
    if (this.receive) throw new Crashed("an earlier call has not ended");
    const [head, file] = [new TextEncoder().encode(JSON.stringify(request)), extras.file ?? []];
    let end = undefined as Message<O> | undefined;
    this.receive = (json) => {
      const message = JSON.parse(json) as Message<O>;
      if ("nodes" in message) extras.onNodes?.(message.nodes);
      else if ("progress" in message) extras.onProgress?.(message.progress);
      else end = message;
    };
    try {
      const length = head.length + file.length;
      const input = this.bytes(this.exports.reserve(length), length);
      input.set(head);
      input.set(file, head.length);
      this.exports.run(head.length);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      throw new Crashed(end && "crashed" in end ? end.crashed : error.message);
    }
    this.receive = undefined;
    if (end && "failed" in end) throw new Refused(end.failed, extras.lang);
    if (end && "done" in end) return end.done;
    throw new Crashed("there was no answer");
  }

  private bytes(address: number, length: number): Uint8Array {
    // Addresses are unsigned, but arrive as signed numbers.
    return new Uint8Array(this.exports.memory.buffer, address >>> 0, length);
  }
}
