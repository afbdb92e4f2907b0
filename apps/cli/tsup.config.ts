import { fileURLToPath } from "node:url";
import { defineConfig, type Options } from "tsup";
import { licenceNotices } from "./build/licence-notices.ts";
import {
  daemonApart,
  helpOnDemand,
  lazyBuiltins,
  segmenterOnDemand,
  zodInParts,
} from "./build/quick-start.ts";

// A bundle has no dependencies, and is split so that a command loads only what it runs.
const bundle: Options = {
  format: "esm",
  target: "node22",
  splitting: true,
  silent: true,
  removeNodeProtocol: false,
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  // V8 keeps every loaded source in memory. Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  // The ACP SDK 2.14 yields through a MessageChannel, whose events make Node load all of undici.
  // Where there is none, it uses setImmediate.
  // React's development build is several times slower, and keeps a record of every render.
  define: { MessageChannel: "undefined", "process.env.NODE_ENV": '"production"' },
  // Ink imports it only for its own developers.
  external: ["react-devtools-core"],
  esbuildPlugins: [licenceNotices, zodInParts, helpOnDemand, segmenterOnDemand, daemonApart],
  plugins: [lazyBuiltins],
  esbuildOptions(options) {
    options.lineLimit = 200;
    // yargs imports string-width, which loads ICU's segmenter at once.
    options.alias = { "string-width": fileURLToPath(import.meta.resolve("fast-string-width")) };
    options.conditions = ["@hooman/source"];
    options.mainFields = ["module", "main"];
  },
};

export default defineConfig([
  { ...bundle, entry: ["src/hooman.ts"], clean: ["!daemon/**"] },
  { ...bundle, entry: ["src/daemon/run.ts"], outDir: "dist/daemon", clean: true },
]);
