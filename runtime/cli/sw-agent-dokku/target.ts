import { existsSync } from "node:fs";
import { appOfRemote } from "../../dokku/deploy.ts";
import { problemWithApp, problemWithHost } from "../../dokku/names.ts";
import type { DokkuApp } from "../../dokku/remote.ts";
import { readText } from "../../source/files.ts";
import { parseSource } from "../../source/parse.ts";
import { isObject } from "../../support/objects.ts";
import { UsageError } from "../command.ts";
import { ask, canAsk } from "../prompt.ts";

export const TARGET_OPTIONS = {
  app: { type: "string", short: "a" },
  host: { type: "string", short: "H" },
} as const;

export const TARGET_HELP = `
  -a, --app <name>    Default: that of the git remote "dokku", else the name in app.json
  -H, --host <host>   Default: that of the git remote "dokku", else the one given to init`;

async function appOfManifest(): Promise<Partial<DokkuApp>> {
  if (!existsSync("app.json")) return {};
  const { value, findings } = parseSource(await readText("app.json"), "app.json");
  if (findings[0]) throw new Error(`app.json:${findings[0].line}: ${findings[0].message}`);
  const text = (key: string): string | undefined =>
    isObject(value) && typeof value[key] === "string" ? value[key] : undefined;
  return { app: text("name"), host: text("dokku_host") };
}

export async function resolveTarget(flags: Partial<DokkuApp>): Promise<DokkuApp> {
  const sources = flags.app && flags.host ? [flags] : [flags, appOfRemote(), await appOfManifest()];
  const app = sources.find((source) => source.app)?.app;
  if (!app) throw new UsageError("There is no app.json with a name here. Name the app with --app.");
  let host = sources.find((source) => source.host)?.host;
  if (!host && canAsk()) host = await ask("Dokku host", "", problemWithHost);
  if (!host) throw new UsageError("Name the Dokku server with --host.");
  const problem = problemWithApp(app) ?? problemWithHost(host);
  if (problem) throw new UsageError(problem);
  return { app, host };
}
