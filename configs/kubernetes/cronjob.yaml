# Build the Dockerfile, push it and name the image below. Then:
#   kubectl create secret generic gridpress --from-literal=DATABASE_URL=postgres://...
#   kubectl apply -f cronjob.yaml
#   kubectl create job --from=cronjob/gridpress-fill first-fill
apiVersion: v1
kind: ConfigMap
metadata:
  name: gridpress
data:
  config.yaml: |
    private_database: false
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: gridpress-fill
spec:
  schedule: "0 2 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 6
      activeDeadlineSeconds: 3600
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          containers:
            - name: fill
              image: gridpress:latest
              args: [fill, --config, /etc/gridpress/config.yaml, --log-format, json]
              envFrom:
                - secretRef: {name: gridpress}
              volumeMounts:
                - {name: config, mountPath: /etc/gridpress, readOnly: true}
              resources:
                requests: {cpu: 250m, memory: 64Mi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
          volumes:
            - name: config
              configMap: {name: gridpress}
