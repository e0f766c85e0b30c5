import type { Server } from "node:http";
import { handleCgi } from "../serverless/cgi.ts";
import type { Deployable } from "../serverless/host.ts";
import { isObserved } from "./discovery.ts";
import { NodeServer } from "./node-server.ts";
import type { ServerSettings, Settings } from "./settings.ts";

export interface Servable extends Deployable {
  ready(): Promise<void>;
}

function tellGeneratedPassword({ name, user, password, log }: Settings): void {
  const hint = "The password is random and lasts until exit. Set SWML_BASIC_AUTH_PASSWORD to choose one";
  log("warn", "password_generated", { hint });
  // A terminal is read by its owner, while logs are kept and shared.
  if (process.stderr.isTTY) process.stderr.write(`Credentials for ${name}: ${user}:${password}\n`);
}

/** Runs a service or a group of them in this process. */
export class Runner {
  readonly #target: Servable;
  readonly #settings: ServerSettings;
  readonly #services: () => Settings[];
  #node: NodeServer | undefined;

  constructor(target: Servable, settings: ServerSettings, services: () => Settings[]) {
    this.#target = target;
    this.#settings = settings;
    this.#services = services;
  }

  get server(): Server {
    return this.#nodeServer.server;
  }

  get #nodeServer(): NodeServer {
    return (this.#node ??= new NodeServer(this.#target, this.#settings));
  }

  async serve(): Promise<void> {
    if (isObserved()) return;
    await this.#target.ready();
    const url = await this.#nodeServer.listen();
    for (const service of this.#services()) {
      service.log("info", "listening", { url: url + service.route });
      if (service.passwordIsGenerated) tellGeneratedPassword(service);
    }
  }

  async run(): Promise<void> {
    await (this.#settings.env("GATEWAY_INTERFACE") && !isObserved() ? handleCgi(this.#target) : this.serve());
  }

  async stop(): Promise<void> {
    await this.#node?.stop();
  }
}
