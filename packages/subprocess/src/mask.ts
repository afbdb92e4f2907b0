export { REDACTED as MASKED, Redactor as Mask, SHORTEST_SECRET } from "@hooman/core";
