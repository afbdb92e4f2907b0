export { Redactor as Mask } from "@hooman/core";
