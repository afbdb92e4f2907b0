#!/usr/bin/env node
import { launch } from "@hooman/channel-protocol/launch";

await launch(() => import("./serve.ts"));
