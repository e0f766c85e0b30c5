import { validate } from "../../runtime/validate/validate.ts";

export const script = (main: unknown[], others = {}) => ({ version: "1.0.0", sections: { main, ...others } });

export const say = (text: string) => ({ play: { url: `say:${text}` } });

export const agent = (config: object) => script([{ ai: { prompt: { text: "Help." }, ...config } }]);

export const tool = (name: string, rest = {}) => ({ function: name, description: "A tool.", ...rest });

/** A tool whose DataMap always answers with `actions`. */
export const actingTool = (...actions: unknown[]) =>
  tool("act", { data_map: { output: { response: "Done.", action: actions } } });

export const acting = (...actions: unknown[]) => agent({ SWAIG: { functions: [actingTool(...actions)] } });

export const step = (name: string, rest = {}) => ({ name, text: "Ask.", ...rest });

export const stepped = (contexts: object, SWAIG?: object) =>
  agent({ prompt: { text: "Help.", contexts }, ...(SWAIG && { SWAIG }) });

export const yamlScript = (...lines: string[]) =>
  ["version: 1.0.0", "sections:", "  main:", ...lines.map((line) => `    ${line}`), ""].join("\n");

export const rulesOf = (document: unknown) => validate(document).diagnostics.map(({ rule }) => rule);
