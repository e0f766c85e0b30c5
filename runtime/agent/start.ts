import { messageOf } from "../support/errors.ts";
import { diagnosticsOf, refuseErrors } from "./check.ts";
import type { Core } from "./core.ts";
import { settleSkills } from "./skills.ts";

/** Does at start all that could otherwise fail, or be slow, on the first call. */
export async function prepare({ draft, settings }: Core): Promise<void> {
  await settleSkills(draft);
  const { document } = draft.compile();
  const { tools } = draft.config;
  const servesNoDocumentYet = document.sections.main.length === 0 && (draft.provisional || tools.size > 0);
  const diagnostics = servesNoDocumentYet ? [] : diagnosticsOf(document);
  if (!draft.provisional) refuseErrors(settings.name, diagnostics);
  for (const { rule, pointer, message } of diagnostics)
    settings.log("warn", "diagnostic", { rule, pointer, message });
  for (const { name, definition } of tools.values()) {
    await definition?.prepare().catch((error: unknown) => {
      throw new Error(`Tool ${name}: its parameters are not a usable schema: ${messageOf(error)}`, {
        cause: error,
      });
    });
  }
}

export function checkDeployable({ draft, settings }: Core): void {
  if (settings.passwordIsGenerated) {
    const reason = "each instance would make up its own password, and refuse the calls of the others";
    throw new Error(
      `${settings.name} needs SWML_BASIC_AUTH_PASSWORD or authPassword to run serverless: ${reason}`,
    );
  }
  if (draft.config.pendingSkills.length === 0) draft.compile();
}
