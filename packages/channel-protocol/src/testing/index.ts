export { RpcError } from "@hooman/subprocess/json";
export { type CheckOptions, type CheckResult, checkChannel } from "./check.ts";
export { type FakeAnswer, FakeHost, type FakeHostOptions } from "./fake-host.ts";
export type { ServerUnderTest } from "./link.ts";
