# An example written for the starter site. No controller implements it.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: snapshotschedules.backup.example.com
spec:
  group: backup.example.com
  scope: Namespaced
  names: {kind: SnapshotSchedule, plural: snapshotschedules}
  versions:
    - name: v1alpha1
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                everyHours: {type: integer, minimum: 1, description: Hours between snapshots.}
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [schedule, destination]
              properties:
                schedule: {type: string, description: A cron expression in UTC.}
                compress: {type: boolean, description: Whether to compress each snapshot.}
                overlapPolicy: {type: string, enum: [Skip, Replace, Allow], default: Skip}
                keepLast: {type: integer, format: int32, default: 3}
                destination:
                  type: object
                  properties:
                    bucket:
                      type: object
                      required: [url]
                      properties:
                        url: {type: string}
                        credentialsName: {type: string}
            status:
              type: object
              properties:
                lastSnapshotTime: {type: string, format: date-time}
