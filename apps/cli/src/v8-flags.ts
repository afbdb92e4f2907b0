// Every V8 flag that Hooman sets, by the kind of process. Libraries set none, since the process is their host's.
// Node's own modules load more slowly once a flag has changed, so call these late where that is possible.
import { setFlagsFromString } from "node:v8";

/** One burst of work would otherwise leave a large young generation for good. */
const SMALL_YOUNG_GENERATION = "--semi-space-growth-factor=1";
/** `fetch` parses HTTP in WebAssembly. Optimising that costs over 10 MB, which light traffic never repays. */
const PLAIN_WASM = "--no-wasm-tier-up --no-wasm-dynamic-tiering";

/** Keeps V8's background threads from taking the CPU from agents and servers. Call it once the daemon runs. */
export function tuneForDaemon(): void {
  setFlagsFromString(`${SMALL_YOUNG_GENERATION} --no-parallel-scavenge`);
  // Maglev, the quick optimiser, can stand in for Turbofan, but Node 22 is built without it.
  if (Reflect.get(process.config.variables, "v8_enable_maglev"))
    setFlagsFromString("--no-turbofan --invocation-count-for-maglev=100");
}

/** Each frame leaves garbage, and V8 would let the heap grow to several times what is in use. */
export function tuneForDashboard(): void {
  setFlagsFromString("--heap-growing-percent=20");
}

/**
 * The built-in agent mostly waits on the network, and V8's roomy heap and three compilers would cost it 40 MB.
 * Maglev stays on: for about 5 MB it takes a third off a turn. Call it once the agent serves.
 */
export function tuneForAgent(): void {
  setFlagsFromString(
    `${SMALL_YOUNG_GENERATION} ${PLAIN_WASM} --optimize-for-size --no-turbofan --no-sparkplug`,
  );
}

/** Call it before the channel is loaded: loading alone wakes the compilers, whose memory is never given back. */
export function tuneForChannel(): void {
  setFlagsFromString(`${SMALL_YOUNG_GENERATION} ${PLAIN_WASM} --no-turbofan --no-maglev --no-sparkplug`);
}
