import { given } from "../../support/given.ts";
import { basicAuthorization, serviceUrl, withPath } from "../../support/service-call.ts";
import type { ParamReader } from "../lookup/params.ts";

export interface DataSphereSearch {
  /** Default: `DATASPHERE_SPACE_NAME`, else `SIGNALWIRE_SPACE_NAME`. */
  space_name?: string;
  /** Default: `DATASPHERE_PROJECT_ID`, else `SIGNALWIRE_PROJECT_ID`. */
  project_id?: string;
  /** Default: `DATASPHERE_TOKEN`, else `SIGNALWIRE_API_TOKEN`. */
  token?: string;
  /** Searches one document rather than all. */
  document_id?: string;
  /** Default: 3. */
  count?: number;
  /** How far from the query a result may be; lower is closer. Default: 3. */
  distance?: number;
  tags?: readonly string[];
  language?: string;
  pos_to_expand?: readonly string[];
  max_synonyms?: number;
  /** In place of `https://SPACE.signalwire.com`. */
  base_url?: string;
}

export interface DataSphereRequest {
  url: URL;
  headers: Record<string, string>;
  /** All of the body but the query. */
  body: { count: number } & Record<string, unknown>;
}

export const TOOL = { name: "search_knowledge", description: "Search the knowledge base for an answer" };

const SPACE = /^(?:https:\/\/)?([a-z\d-]+)(?:\.signalwire\.com\/?)?$/i;
const MAX_DISTANCE = 78.38;

function spaceUrl(read: ParamReader<DataSphereSearch>): string {
  const space = SPACE.exec(
    read.required("space_name", "DATASPHERE_SPACE_NAME", "SIGNALWIRE_SPACE_NAME"),
  )?.[1];
  if (!space) throw read.error("space_name must be like my-space or my-space.signalwire.com");
  return `https://${space}.signalwire.com`;
}

export function dataSphereRequest(
  params: DataSphereSearch,
  read: ParamReader<DataSphereSearch>,
): DataSphereRequest {
  const base = serviceUrl(params.base_url ?? spaceUrl(read), "DataSphere's base_url");
  const project = read.required("project_id", "DATASPHERE_PROJECT_ID", "SIGNALWIRE_PROJECT_ID");
  const token = read.required("token", "DATASPHERE_TOKEN", "SIGNALWIRE_API_TOKEN");
  const { document_id, tags, language, pos_to_expand, max_synonyms } = params;
  return {
    url: withPath(base, "/api/datasphere/documents/search"),
    headers: { authorization: basicAuthorization(project, token) },
    body: {
      count: read.integer("count", 3, 1, 100),
      distance: read.number("distance", 3, 0, MAX_DISTANCE),
      ...given({ document_id, tags, language, pos_to_expand, max_synonyms }),
    },
  };
}
