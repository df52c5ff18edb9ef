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
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                everyHours: {type: integer, minimum: 1, description: Hours between snapshots.}
