apiVersion: apps/v1
kind: Deployment
metadata:
  name: gridstep
spec:
  # The autoscaler owns the number of replicas.
  selector:
    matchLabels:
      app: gridstep
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app: gridstep
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # The pre-stop pause, then up to 13 s for the jobs that have started and their responses.
      terminationGracePeriodSeconds: 25
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: gridstep
          # Replace this with the name that you pushed the image under.
          image: gridstep:0.3.0
          env:
            - name: GRIDSTEP_LOG_FORMAT
              value: json
            # The memory budget follows the limit below.
            - name: GRIDSTEP_MEMORY_MIB
              valueFrom:
                resourceFieldRef:
                  resource: limits.memory
                  divisor: 1Mi
          ports:
            - name: http
              containerPort: 8080
          resources:
            requests:
              cpu: "1"
            limits:
              cpu: "2"
              # This is also the request. 256Mi works, with smaller limits on bodies and grids.
              memory: 1Gi
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 5
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            timeoutSeconds: 5
          lifecycle:
            # Keeps serving while load balancers learn that the pod is leaving.
            preStop:
              sleep:
                seconds: 10
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: gridstep
spec:
  selector:
    app: gridstep
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gridstep
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: gridstep
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
