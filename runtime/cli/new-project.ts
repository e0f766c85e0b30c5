import { createProject, installProject } from "../scaffold/create.ts";
import type { Platform, ProjectOptions } from "../scaffold/project.ts";

export const PROJECT_FLAGS = {
  dir: { type: "string" },
  force: { type: "boolean", short: "f" },
  "no-install": { type: "boolean" },
} as const;

export const PROJECT_HELP = `
  --no-install            Do not run "npm install"
  -f, --force             Replace files of the same names, except .env. Nothing is deleted`;

export async function newProject(
  folder: string,
  options: ProjectOptions,
  platform: Platform,
  flags: { force?: boolean; "no-install"?: boolean },
): Promise<number> {
  await createProject(folder, options, platform, flags.force ?? false);
  console.log(`Created ${folder}`);
  if (!flags["no-install"]) {
    console.error("Installing its dependencies…");
    installProject(folder);
  }
  console.error(`Next, in that folder: ${flags["no-install"] ? "npm install, " : ""}npm test, npm run dev`);
  return 0;
}
