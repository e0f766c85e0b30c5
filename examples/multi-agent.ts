// Two agents on one port. A call to sip:sales@… that is sent to /sip reaches the sales agent.
import { AgentBase, AgentServer } from "swmlkit";

class SalesAgent extends AgentBase {
  constructor() {
    super({ name: "sales", route: "/sales" });
    this.setPromptText("You help callers to choose a plan.").addSkill("math").enableSipRouting();
  }
}

const support = new AgentBase({ name: "support", route: "/support" })
  .setPromptText("You help callers with faults.")
  .addSkill("datetime")
  .registerSipUsername("help");

export const server = new AgentServer().register(new SalesAgent()).register(support);

await server.run();
