// One agent for many businesses: point each one's number at https://…/?tenant=<id>.
import { AgentBase, FunctionResult } from "swmlkit";

const TENANTS = new Map([
  ["bakery", { name: "Crumb & Co", desk: "+15555550101", language: "English", code: "en-US" }],
  ["taller", { name: "Taller Sol", desk: "+15555550102", language: "Spanish", code: "es-ES" }],
]);

export const agent = new AgentBase({ name: "reception" })
  .promptAddSection("Role", "You are a receptionist.")
  .setDynamicConfigCallback((query, _body, _headers, view) => {
    const tenant = TENANTS.get(query.tenant ?? "");
    if (!tenant)
      return void view.promptAddSection("Business", "This number is not in use. Say so, and end the call.");
    view
      .promptAddSection("Business", `You answer for ${tenant.name}.`)
      .addLanguage(tenant.language, tenant.code, "rime.spore")
      .defineTool("front_desk", "Put the caller through to a person", {}, () =>
        new FunctionResult("Say that you are putting them through.", true).connect(tenant.desk),
      );
  });

await agent.run();
