import { expect, test } from "vitest";
import { apiRoot, PROVIDER_KINDS, type ProviderKind, withUsualKeys } from "./providers.ts";

const HOST = "http://127.0.0.1:9";

test.each([
  ["anthropic", "", "/v1"],
  ["anthropic", "/v1/", "/v1"],
  ["anthropic", "/anthropic", "/anthropic/v1"],
  ["anthropic", "/v1/messages", "/v1"],
  ["google", "/", "/v1beta"],
  ["google", "/v1", "/v1"],
  ["openai", "", "/v1"],
  ["openai", "/v1/responses", "/v1"],
  ["openrouter", "/api", "/api/v1"],
  ["groq", "", "/openai/v1"],
  ["groq", "/v1", "/v1"],
  ["ollama", "", "/v1"],
  ["openai-compatible", "/v1beta/openai/", "/v1beta/openai"],
  ["openai-compatible", "/chat/completions", ""],
])("for %s, a baseURL with the path %j means %j", (kind, pasted, meant) => {
  expect(apiRoot(HOST + pasted, PROVIDER_KINDS.get(kind) as ProviderKind)).toBe(HOST + meant);
});

const keys = { OPENAI_API_KEY: "usual", GOOGLE_API_KEY: "google" };
const pointed = { ...keys, OPENAI_BASE_URL: HOST };

test.each([
  ["openai", {}, keys, { apiKey: "usual" }],
  ["google", {}, keys, { apiKey: "google" }],
  ["openai", { baseURL: "https://api.openai.com" }, keys, { apiKey: "usual" }],
  ["openai", {}, pointed, { apiKey: "usual", baseURL: HOST }],
  ["openai", { apiKey: "own" }, pointed, {}],
  ["openai", { headers: { Authorization: "Bearer own" } }, keys, {}],
  ["openai", { baseURL: HOST }, keys, {}],
  ["openai", { baseURL: "http://api.openai.com/v1" }, keys, {}],
  ["openai", { baseURL: "https://api.openai.com/v1" }, pointed, {}],
  ["openai-compatible", { baseURL: HOST }, pointed, {}],
  ["groq", {}, keys, {}],
])("a usual key goes only to its own host: %s with %j in %j gains %j", (provider, options, env, gained) => {
  const [entry] = withUsualKeys([{ name: "p", provider, options }], env);
  expect(entry?.options).toEqual({ ...options, ...gained });
});
