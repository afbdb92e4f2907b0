export { RpcError } from "@hooman/core";
export { type CheckOptions, type CheckResult, checkChannel } from "./check.ts";
export { type FakeAnswer, FakeHost, type FakeHostOptions } from "./fake-host.ts";
export type { ServerUnderTest } from "./link.ts";
