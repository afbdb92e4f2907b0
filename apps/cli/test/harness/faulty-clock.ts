// Loaded with --import, this sets a process's wall clock by the file CLOCK_FILE, which holds `{ offset, sleeps }`.
// Each further sleep also stops the process for a moment. Its monotonic clock and its timers see only that moment.
import { readFileSync } from "node:fs";

const RealDate = Date;
const read = () => JSON.parse(readFileSync(process.env.CLOCK_FILE, "utf8"));
let clock = read();

setInterval(() => {
  const next = read();
  if (next.sleeps > clock.sleeps) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
  clock = next;
}, 20).unref();

const now = () => RealDate.now() + clock.offset;
globalThis.Date = new Proxy(RealDate, {
  construct: (target, values, newTarget) =>
    Reflect.construct(target, values.length > 0 ? values : [now()], newTarget),
  get: (target, key) => (key === "now" ? now : target[key]),
});
