// A phone menu without AI.
import { Service } from "swmlkit";
import { verbs } from "swmlkit/swml";

export const menu = new Service({ name: "menu" })
  .answer()
  .prompt({ play: "say:Press 1 for sales, or 2 to leave a message.", max_digits: 1 })
  .switch({
    variable: "prompt_value",
    case: { 1: [verbs.transfer({ dest: "sales" })] },
    default: [verbs.transfer({ dest: "voicemail" })],
  })
  .section("sales", (sales) => sales.connect({ to: "+15555550100" }))
  .section("voicemail", (voicemail) =>
    voicemail.play({ url: "say:Speak after the beep." }).record({ beep: true }).hangup(),
  );

await menu.run();
