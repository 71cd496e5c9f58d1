# Replicas that hold only caches, and one daemon that keeps the history. There is no TLS, so both
# are reachable only inside the cluster. Set `image` and --public-url, and make the Secret first:
#   kubectl create secret generic frameproof --from-literal=tokens="$(openssl rand -hex 24)"
apiVersion: v1
kind: Service
metadata:
  name: frameproof-replicas
spec:
  # Headless: DNS gives every ready replica's address, and gRPC's round-robin uses them all.
  clusterIP: None
  selector: { app.kubernetes.io/name: frameproof, app.kubernetes.io/component: replica }
  ports:
    - { name: grpc, port: 7455 }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: frameproof-replicas
spec:
  replicas: 3
  selector:
    matchLabels: { app.kubernetes.io/name: frameproof, app.kubernetes.io/component: replica }
  template:
    metadata:
      labels: { app.kubernetes.io/name: frameproof, app.kubernetes.io/component: replica }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Longer than --drain-seconds.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: frameproofd
          image: frameproof
          imagePullPolicy: IfNotPresent
          command: [frameproofd]
          args:
            - --listen=0.0.0.0:7455
            - --http=0.0.0.0:7456
            - --token-file=/etc/frameproof/tokens
            - --threads=2
            - --memory-mib=1024
          ports:
            - { name: grpc, containerPort: 7455 }
            - { name: http, containerPort: 7456 }
          readinessProbe:
            grpc: { port: 7455 }
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: { cpu: "2", memory: 1536Mi }
            limits: { memory: 1536Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tokens, mountPath: /etc/frameproof, readOnly: true }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tokens, secret: { secretName: frameproof } }
        - { name: tmp, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: frameproof-history
spec:
  selector: { app.kubernetes.io/name: frameproof, app.kubernetes.io/component: history }
  ports:
    - { name: grpc, port: 7455 }
    - { name: http, port: 7456 }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: frameproof-history
spec:
  # Never more: each would have a history of its own.
  replicas: 1
  serviceName: frameproof-history
  selector:
    matchLabels: { app.kubernetes.io/name: frameproof, app.kubernetes.io/component: history }
  template:
    metadata:
      labels: { app.kubernetes.io/name: frameproof, app.kubernetes.io/component: history }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Longer than --drain-seconds.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: frameproofd
          image: frameproof
          imagePullPolicy: IfNotPresent
          command: [frameproofd]
          args:
            - --listen=0.0.0.0:7455
            - --http=0.0.0.0:7456
            - --token-file=/etc/frameproof/tokens
            - --threads=2
            - --memory-mib=1024
            - --data-dir=/var/lib/frameproof
            - --history-mib=10240
            - --public-url=http://localhost:7456
            - --host=frameproof-history
          ports:
            - { name: grpc, containerPort: 7455 }
            - { name: http, containerPort: 7456 }
          readinessProbe:
            grpc: { port: 7455 }
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: { cpu: "2", memory: 1536Mi }
            limits: { memory: 1536Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tokens, mountPath: /etc/frameproof, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            - { name: history, mountPath: /var/lib/frameproof }
      volumes:
        - { name: tokens, secret: { secretName: frameproof } }
        - { name: tmp, emptyDir: {} }
  volumeClaimTemplates:
    - metadata:
        name: history
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 16Gi }
