import { jsonFile, type Platform } from "../project.ts";

const WORKFLOW = `name: Deploy
on:
  push:
    branches: [main]
permissions:
  contents: read
concurrency: deploy
jobs:
  deploy:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci && npm run typecheck && npm test
      - env:
          HOST: \${{ secrets.DOKKU_HOST }}
          KEY: \${{ secrets.DOKKU_SSH_PRIVATE_KEY }}
          KNOWN_HOSTS: \${{ secrets.DOKKU_KNOWN_HOSTS }}
        run: |
          umask 077
          mkdir -p ~/.ssh
          echo "$KEY" >~/.ssh/id_ed25519
          echo "$KNOWN_HOSTS" >~/.ssh/known_hosts
          npx sw-agent-dokku deploy --host "$HOST"
`;

const ON_PUSH = `

A push to \`main\` on GitHub deploys too, given the secrets \`DOKKU_HOST\`, \`DOKKU_SSH_PRIVATE_KEY\` and
\`DOKKU_KNOWN_HOSTS\` (what \`ssh-keyscan HOST\` prints).`;

export function dokku(name: string, host: string | undefined, cicd: boolean): Platform {
  const healthchecks = { web: [{ type: "startup", name: "ready", path: "/ready", attempts: 5 }] };
  return {
    files: {
      Procfile: "web: node dist/src/server.js\n",
      "app.json": jsonFile({ name, dokku_host: host, healthchecks }),
      ...(cicd && { ".github/workflows/deploy.yml": WORKFLOW }),
    },
    deploying: `\`\`\`sh
npx sw-agent-dokku deploy         # creates the app and its password, then pushes the last commit
npx sw-agent-dokku config show    # prints the password
ssh dokku@${host ?? "HOST"} letsencrypt:enable ${name}
\`\`\`${cicd ? ON_PUSH : ""}`,
  };
}
