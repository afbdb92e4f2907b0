export { type Destination, literalAddress, loopbackEntries, parseDestination } from "./addresses.ts";
export { connectOut, type EgressRules } from "./egress.ts";
