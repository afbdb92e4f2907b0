import { shownConfig } from "../wiring/settings.ts";
import { nothing, operation } from "./operation.ts";

export const setup = {
  /** The configuration that is in force, with its defaults and without its secrets. */
  "config.show": operation(nothing, (_, { config }) => shownConfig(config())),
};
