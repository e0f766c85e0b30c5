import type { Platform } from "../project.ts";

export function local(): Platform {
  return {
    files: {},
    deploying:
      "On any host with Node, run `npm ci`, `npm run build` and `npm start`, behind HTTPS. `PORT` sets the port.",
  };
}
