// What bundlers and the source tree see. Built for Node, `parsers-on-demand.ts` takes this file's place.
import * as javascript from "./javascript.ts";
import * as json from "./json.ts";
import * as yaml from "./yaml.ts";

export const yamlParser = (): typeof yaml => yaml;
export const jsonParser = (): typeof json => json;
export const javascriptParser = (): typeof javascript => javascript;
