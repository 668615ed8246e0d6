apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tableref
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: tableref}
