#!/usr/bin/env node
import { keepCompiledCode } from "./compile-cache.ts";
import { home } from "./home.ts";

keepCompiledCode(home().state);
// Imported only now, so that it is loaded from the cache.
await import("./command-line.ts");
