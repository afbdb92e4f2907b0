// What the bundle does differently from its sources, so that a command starts sooner.
import { readFile } from "node:fs/promises";
import { isBuiltin } from "node:module";
import type { Options } from "tsup";

type EsbuildPlugin = NonNullable<Options["esbuildPlugins"]>[number];
type TsupPlugin = NonNullable<Options["plugins"]>[number];

/** Changes one piece of a dependency, and fails the build once an upgrade has moved it. */
function rewrite(name: string, filter: RegExp, from: string, to: string): EsbuildPlugin {
  return {
    name,
    setup(build) {
      build.onLoad({ filter }, async ({ path }) => {
        const source = await readFile(path, "utf8");
        if (!source.includes(from)) throw new Error(`${path} no longer has ${from}`);
        return { contents: source.replace(from, to) };
      });
    },
  };
}

/** Imported as one object, zod comes whole: with its compiler, and its messages in some fifty languages. */
export const zodInParts = rewrite(
  "zod-in-parts",
  /@ai-sdk[\\/](anthropic|google|openai|openai-compatible)[\\/]dist[\\/]index\.js$/,
  'import { z } from "zod/v4"',
  'import * as z from "zod/v4"',
);

/** yargs 18 lays out a command's help on every run, in case its handler fails. Ours never show it then. */
export const helpOnDemand = rewrite(
  "help-on-demand",
  /yargs[\\/]build[\\/]lib[\\/]command\.js$/,
  "yargs.getInternalMethods().getUsageInstance().cacheHelpMessage();",
  "",
);

/** fast-wrap-ansi 0.2.4 has ICU load its tables of graphemes at once, though few words ever need them. */
export const segmenterOnDemand = rewrite(
  "segmenter-on-demand",
  /fast-wrap-ansi[\\/]lib[\\/]main\.js$/,
  "new Intl.Segmenter()",
  "{ segment: (word) => new Intl.Segmenter().segment(word) }",
);

/** The daemon has a bundle to itself. Split between it and the other commands, it came in forty files. */
export const daemonApart: EsbuildPlugin = {
  name: "daemon-apart",
  setup(build) {
    build.onResolve({ filter: /^\.\.\/daemon\/run\.ts$/ }, () => ({
      path: "./daemon/run.js",
      external: true,
    }));
  },
};

/**
 * To `import` one of its own modules, Node reads all of that module's exports, the lazy ones too.
 * For `node:http` that loads undici, TLS and HTTP/2. A chunk may have a `process` of its own, as grammY's does.
 */
export const lazyBuiltins: TsupPlugin = {
  name: "lazy-builtins",
  renderChunk: (code) => ({
    code: code.replace(
      /\bimport\s*\{([\w$,\s]*)\}\s*from\s*"([\w:/]+)";/g,
      (statement, names: string, id: string) =>
        isBuiltin(id)
          ? `const{${names.replace(/\sas\s/g, ":")}}=globalThis.process.getBuiltinModule("${id}");`
          : statement,
    ),
  }),
};
