apiVersion: apps/v1
kind: Deployment
metadata:
  name: tableref
spec:
  # The autoscaler sets the number of replicas, two or more.
  selector:
    matchLabels: {app.kubernetes.io/name: tableref}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app.kubernetes.io/name: tableref}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      # These would be variables named TABLEREF_PORT and so on, which look like settings.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: tableref}
      containers:
        - name: tableref
          image: tableref
          ports:
            - {name: http, containerPort: 8000}
          env:
            - name: TABLEREF_REDIS_URL
              valueFrom:
                secretKeyRef: {name: tableref, key: redis-url}
            - name: TABLEREF_API_KEYS
              valueFrom:
                secretKeyRef: {name: tableref, key: api-keys, optional: true}
            # Your ingress controller's addresses. Without them, all callers share one rate limit.
            - {name: TABLEREF_TRUSTED_PROXIES, value: ""}
          startupProbe:
            httpGet: {path: /startupz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          # Not /readyz: all replicas lose Redis together, and rulings and odds work without it.
          readinessProbe:
            httpGet: {path: /startupz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Keep serving until the ingress has heard that this pod is leaving.
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {cpu: "1", memory: 768Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
