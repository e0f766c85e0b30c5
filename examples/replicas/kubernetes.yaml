# Untried. First: kubectl create secret generic agent --from-env-file=.env
apiVersion: apps/v1
kind: Deployment
metadata:
  name: agent
spec:
  replicas: 3
  selector:
    matchLabels: { app: agent }
  template:
    metadata:
      labels: { app: agent }
    spec:
      terminationGracePeriodSeconds: 35
      containers:
        - name: agent
          image: registry.example.com/agent:1
          envFrom:
            - secretRef: { name: agent }
          env:
            - { name: SWML_PROXY_URL_BASE, value: "https://agent.example.com" }
          readinessProbe:
            httpGet: { path: /ready, port: 3000 }
          livenessProbe:
            httpGet: { path: /health, port: 3000 }
          lifecycle:
            # The Service goes on sending new connections for a moment after a pod is told to stop.
            preStop:
              exec: { command: [sleep, "5"] }
---
apiVersion: v1
kind: Service
metadata:
  name: agent
spec:
  selector: { app: agent }
  ports:
    - { port: 80, targetPort: 3000 }
