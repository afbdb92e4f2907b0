import { listModels } from "@hooman/agent/list-models";
import { PROVIDER_KINDS } from "@hooman/agent/providers";
import { type Edit, readConfigFile } from "@hooman/config";
import { configureNetwork } from "@hooman/network";
import type { Setup } from "./setup.ts";

const OTHER = "Another";
/** For a kind of provider that may or may not want a key. */
const OWN_KEY = "MODEL_API_KEY";

/** Gives the built-in agent a provider and a default model, beside any that it has. */
export async function chooseModel(setup: Setup): Promise<void> {
  const { flags, dialogue, paths } = setup;
  const { environment, providers, llms } = setup.config();
  await configureNetwork(environment);
  const kinds = [...PROVIDER_KINDS].map(([value, { keys }]) => ({
    value,
    label: keys && environment[keys[0]] ? `${value} (found ${keys[0]})` : value,
  }));
  const fix = `Name the provider with --provider: ${[...PROVIDER_KINDS.keys()].join(", ")}.`;
  const name = flags.provider ?? (await dialogue.one("Which provider?", kinds, fix));
  const kind = PROVIDER_KINDS.get(name);
  if (!kind) throw new Error(fix);
  const variable = kind.keys?.[0] ?? OWN_KEY;

  // A key beside the vendor's address variable is for that host, and must not go to the vendor.
  const address = flags.baseUrl ?? ((kind.address && environment[kind.address]) || undefined);
  let baseURL = address;
  let apiKey = environment[variable];
  let listed: string[] = [];
  for (;;) {
    if (!kind.baseURL)
      baseURL ??= await dialogue.text({
        message: "Its address, such as http://localhost:8000/v1",
        scripted: "Give its address with --base-url.",
      });
    if (kind.keys || !kind.baseURL) {
      const message = kind.keys ? "Its API key" : "Its API key, if it has one";
      apiKey ||= await dialogue.text({
        message,
        secret: true,
        fallback: kind.keys ? undefined : "",
        scripted: `Set ${variable}.`,
      });
    }
    if (!flags.check) break;
    const draft = {
      providers: [{ name, provider: name, options: { apiKey, baseURL } }],
      llms: [{ name, provider: name, options: { model: "any" } }],
    };
    try {
      listed = await dialogue.during("Asking for its models", () => listModels(draft, name));
      break;
    } catch (error) {
      if (!dialogue.interactive) throw error;
      dialogue.warn((error as Error).message);
      if (!(await dialogue.confirm("Try again? Otherwise it is saved as it is.", true))) break;
      [apiKey, baseURL] = [undefined, address];
    }
  }

  const scripted = "Name the model with --model.";
  let model =
    flags.model ??
    (listed.length > 0
      ? await dialogue.one(
          "Which model?",
          [...listed, OTHER].map((value) => ({ value })),
          scripted,
        )
      : OTHER);
  if (model === OTHER) model = await dialogue.text({ message: "The model's name", scripted });

  const provider = {
    name,
    provider: name,
    options: { apiKey: apiKey ? `\${${variable}}` : undefined, baseURL },
  };
  const at = providers.findIndex((each) => each.name === name);
  const written = (readConfigFile(paths.config).providers as unknown[] | undefined)?.[at];
  const replaces = await setup.mayWrite(`The provider "${name}"`, written, provider);
  if (replaces && apiKey) await setup.saveSecrets({ [variable]: apiKey });
  const known = llms.findIndex((each) => each.name === model);
  const edits: Edit[] = llms.flatMap((each, index) =>
    each.default ? [[["llms", index, "default"], false] as const] : [],
  );
  if (replaces) edits.push([["providers", at], provider]);
  if (known === -1)
    edits.push([["llms", -1], { name: model, provider: name, options: { model }, default: true }]);
  else edits.push([["llms", known, "provider"], name], [["llms", known, "default"], true]);
  setup.edit(paths.config, edits);
}
