#!/usr/bin/env node
import { compiledWhole, keepCompiledCode } from "./compile-cache.ts";

keepCompiledCode();
await compiledWhole(() => import("./command-line.ts"));
