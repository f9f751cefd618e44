/** The JavaScript side of bindings/wasm/src/host.rs. */

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  run(length: number): void;
}

/** Answers a request. It blocks until the end, and meanwhile hands each message to `receive`. */
export type Call = (request: string, file: Uint8Array, receive: (json: string) => void) => void;

export function instantiate(module: WebAssembly.Module): Call {
  let listener: ((json: string) => void) | undefined;
  const decoder = new TextDecoder();
  // Addresses are unsigned, but arrive as signed numbers.
  const bytes = (address: number, length: number): Uint8Array =>
    new Uint8Array(engine.memory.buffer, address >>> 0, length);
  const send = (address: number, length: number): void =>
    listener?.(decoder.decode(bytes(address, length)));
  const engine = new WebAssembly.Instance(module, { host: { send } }).exports as unknown as Exports;

  return (request, file, receive) => {
    const head = new TextEncoder().encode(request);
    const length = head.length + file.length;
    const input = bytes(engine.reserve(length), length);
    input.set(head);
    input.set(file, head.length);
    listener = receive;
    engine.run(head.length);
  };
}
