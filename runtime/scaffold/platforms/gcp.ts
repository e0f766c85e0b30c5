import type { Platform, ProjectOptions } from "../project.ts";
import { deployScript } from "./deploy-script.ts";

const HANDLER = `import { createCloudFunctionHandler } from "swmlkit";
import { agent } from "./agent.js";

export const handler = createCloudFunctionHandler(agent);
`;

const STEPS = `# The code is built already. The agent checks its own password, so Google lets every request through.
gcloud functions deploy "$name" --gen2 --region "$region" --runtime nodejs22 --source "$work/app" \\
  --entry-point handler --trigger-http --allow-unauthenticated --format none \\
  --set-build-env-vars GOOGLE_NODE_RUN_SCRIPTS= --env-vars-file "$work/settings.json"
echo "Deployed: $(gcloud functions describe "$name" --region "$region" --format 'value(serviceConfig.uri)')/swml"`;

export function gcp({ name, region = "us-central1" }: ProjectOptions): Platform {
  return {
    files: { "src/function.ts": HANDLER, "deploy.sh": deployScript(name, region, "env", STEPS) },
    main: "dist/src/function.js",
    dependencies: { "@google-cloud/functions-framework": "^5.0.0" },
    deploying:
      "`./deploy.sh` creates or updates a Cloud Run function, and replaces its variables with those in `.env`.\nIt needs `gcloud` signed in, with a project chosen.",
  };
}
