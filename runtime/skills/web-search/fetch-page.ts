import { lookup } from "node:dns/promises";
import { get as getHttp, type IncomingMessage } from "node:http";
import { get as getHttps } from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { isPublicAddress } from "./public-address.ts";

export interface PageAccess {
  /** Host names whose pages may be read although their addresses are private. */
  allow_private_hosts?: readonly string[];
  /** Finds a host's addresses, in place of the system's resolver. */
  resolver?: (hostname: string) => Promise<readonly string[]>;
}

const MAX_BYTES = 1_000_000;
const MAX_REDIRECTS = 5;
const HEADERS = { accept: "text/html, text/plain", "accept-encoding": "identity", "user-agent": "swmlkit" };

async function resolveBySystem(hostname: string): Promise<string[]> {
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}

/** Connects only to addresses that were checked, so a second answer from DNS cannot send it elsewhere. */
function request(url: URL, access: PageAccess, signal: AbortSignal): Promise<IncomingMessage> {
  const { allow_private_hosts: allowed = [], resolver = resolveBySystem } = access;
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const permits = (address: string): boolean => allowed.includes(host) || isPublicAddress(address);
  const refusal = new Error("its address is not public");
  if (!/^https?:$/.test(url.protocol)) throw new Error("it is not a web address");
  // Node looks up no name for a literal address.
  if (isIP(host) && !permits(host)) throw refusal;
  const checkedLookup: LookupFunction = (hostname, { all }, done) => {
    resolver(hostname).then(
      (found) => {
        const addresses = found.filter(permits).map((address) => ({ address, family: isIP(address) }));
        if (!addresses[0]) done(refusal, []);
        else done(null, all ? addresses : addresses[0].address, addresses[0].family);
      },
      (error: Error) => done(error, []),
    );
  };
  // A shared agent could hand over a connection that was never checked.
  const options = { headers: HEADERS, lookup: checkedLookup, agent: false, signal };
  return new Promise((resolve, reject) => {
    (url.protocol === "https:" ? getHttps : getHttp)(url, options, resolve).on("error", reject);
  });
}

async function readStart(reply: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of reply) {
    chunks.push(chunk);
    if ((size += chunk.length) >= MAX_BYTES) break;
  }
  return Buffer.concat(chunks).subarray(0, MAX_BYTES);
}

/** The first megabyte of a public page. Rejects with the reason if there is none to read. */
export async function fetchPage(
  address: string,
  access: PageAccess,
  signal: AbortSignal,
): Promise<{ text: string; isHtml: boolean }> {
  let url = new URL(address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const reply = await request(url, access, signal);
    const { statusCode: status = 0, headers } = reply;
    const type = headers["content-type"] ?? "";
    const isText =
      /^(text\/(html|plain)|application\/xhtml)/i.test(type) &&
      (headers["content-encoding"] ?? "identity") === "identity";
    if (status === 200 && isText) {
      const bytes = await readStart(reply);
      const charset = /charset="?([\w-]+)/i.exec(type)?.[1];
      return { text: new TextDecoder(charset).decode(bytes), isHtml: /html/i.test(type) };
    }
    reply.destroy();
    if (status < 300 || status >= 400 || !headers.location)
      throw new Error(status === 200 ? "it is not text" : `its status is ${status}`);
    url = new URL(headers.location, url);
  }
  throw new Error("it redirects too often");
}
