apiVersion: v1
kind: Service
metadata:
  name: tableref
spec:
  selector: {app.kubernetes.io/name: tableref}
  ports:
    - {name: http, port: 80, targetPort: http}
