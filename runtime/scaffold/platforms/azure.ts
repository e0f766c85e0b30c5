import { jsonFile, type Platform, type ProjectOptions } from "../project.ts";
import { deployScript, ZIP } from "./deploy-script.ts";

const HANDLER = `import { app } from "@azure/functions";
import { createAzureHandler } from "swmlkit";
import { agent } from "./agent.js";

export const handler = createAzureHandler(agent);

// Anonymous, because the agent checks its own password.
app.http("agent", { route: "agent/{*path}", methods: ["GET", "POST"], authLevel: "anonymous", handler });
`;

const STEPS = `cp host.json "$work/app"
${ZIP}

# Both names must be unique across all of Azure.
suffix=$(echo "$(az account show --query id --output tsv) $name" | cksum | cut -d' ' -f1)
app=\${name:0:20}-$suffix
storage=agent$suffix

if ! az functionapp show --name "$app" --resource-group "$name" --output none 2>/dev/null; then
  az group create --name "$name" --location "$region" --output none
  az storage account create --name "$storage" --resource-group "$name" --location "$region" --sku Standard_LRS --output none
  az functionapp create --name "$app" --resource-group "$name" --storage-account "$storage" \\
    --flexconsumption-location "$region" --runtime node --runtime-version 22 --output none
fi
az functionapp config appsettings set --name "$app" --resource-group "$name" --settings "@$work/settings.json" --output none
az functionapp deployment source config-zip --name "$app" --resource-group "$name" --src "$work/app.zip" --output none
echo "Deployed: https://$app.azurewebsites.net/api/agent/swml"`;

const SETTINGS = "Object.entries(env).map(([name, value]) => ({ name, value, slotSetting: false }))";

export function azure({ name, region = "eastus" }: ProjectOptions): Platform {
  return {
    files: {
      "src/function.ts": HANDLER,
      "host.json": jsonFile({ version: "2.0" }),
      "deploy.sh": deployScript(name, region, SETTINGS, STEPS),
    },
    main: "dist/src/function.js",
    dependencies: { "@azure/functions": "^4.7.0" },
    deploying:
      "`./deploy.sh` creates or updates a resource group, a storage account and a function app, with the settings\nin `.env`. It needs `zip`, and `az` signed in.",
  };
}
