import { isCleanCallingDocument } from "../../../generated/calling/guards.ts";
import { isCleanMessagingDocument } from "../../../generated/messaging/guards.ts";
import type { Dialect } from "../../../schema/model.ts";
import type { Finding } from "../finding.ts";
import { knowledgeOf } from "./knowledge.ts";
import { explain } from "./walk.ts";

/** What the schema has to say about a document. The guard answers for most, and the model is read for the rest. */
export function schemaFindings(value: unknown, dialect: Dialect): Finding[] {
  const isClean = dialect === "calling" ? isCleanCallingDocument : isCleanMessagingDocument;
  return isClean(value) ? [] : explain(knowledgeOf(dialect), value);
}
