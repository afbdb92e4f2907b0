export { configureNetwork, createDispatcher } from "./dispatcher.ts";
export { type Destination, hasProxy, type ProxyServer, proxyFor } from "./proxy-variables.ts";
export { openConnection } from "./tunnel.ts";
