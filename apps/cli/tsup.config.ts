import { fileURLToPath } from "node:url";
import { defineConfig } from "tsup";
import { licenceNotices } from "./build/licence-notices.ts";
import { helpOnDemand, lazyBuiltins, segmenterOnDemand, zodInParts } from "./build/quick-start.ts";

// One bundle with no dependencies, split so that a command loads only what it runs.
export default defineConfig({
  entry: ["src/hooman.ts"],
  format: "esm",
  target: "node22",
  splitting: true,
  clean: true,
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
  esbuildPlugins: [licenceNotices, zodInParts, helpOnDemand, segmenterOnDemand],
  plugins: [lazyBuiltins],
  esbuildOptions(options) {
    options.lineLimit = 200;
    // yargs imports string-width, which loads ICU's segmenter at once.
    options.alias = { "string-width": fileURLToPath(import.meta.resolve("fast-string-width")) };
    options.conditions = ["@hooman/source"];
    options.mainFields = ["module", "main"];
  },
});
