export { backoff } from "@hooman/core";
