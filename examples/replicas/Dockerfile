# Untried. For a project made by sw-agent-init.
FROM node:24-slim
WORKDIR /app
COPY package*.json ./
COPY vendor vendor
RUN npm ci
COPY tsconfig.json ./
COPY src src
RUN npm run build && npm prune --omit=dev
USER node
EXPOSE 3000
# Node itself is the main process, so that it gets SIGTERM.
CMD ["node", "dist/src/server.js"]
