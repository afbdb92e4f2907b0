export { isRecord, parseJson, RpcError } from "@hooman/core";
