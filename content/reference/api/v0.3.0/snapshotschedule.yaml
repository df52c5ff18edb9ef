# An example written for the starter site. No controller implements it.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: snapshotschedules.backup.example.com
spec:
  group: backup.example.com
  scope: Namespaced
  names:
    kind: SnapshotSchedule
    plural: snapshotschedules
    shortNames: [snap]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Schedule, type: string, jsonPath: .spec.schedule}
        - {name: Last, type: date, jsonPath: .status.lastSnapshotTime}
      schema:
        openAPIV3Schema:
          type: object
          description: |-
            An example resource that takes snapshots of a key-value store on a schedule.

            It shows how this site presents a CRD; no controller implements it.
          required: [spec]
          properties:
            spec:
              type: object
              description: When to take snapshots, and where to keep them.
              required: [schedule, destination]
              properties:
                schedule:
                  type: string
                  description: A cron expression in UTC, such as `0 */6 * * *`.
                  minLength: 9
                overlapPolicy:
                  type: string
                  description: |-
                    What to do when a snapshot is due while the last one still runs.

                    - `Skip` waits for the next turn.
                    - `Replace` cancels the running snapshot.
                  enum: [Skip, Replace]
                  default: Skip
                keepLast:
                  type: integer
                  format: int32
                  description: How many snapshots to keep. Older ones are deleted.
                  default: 7
                  minimum: 1
                  maximum: 365
                destination:
                  type: object
                  description: Where snapshots are written.
                  x-kubernetes-validations:
                    - rule: has(self.bucket) != has(self.claimName)
                      message: set either bucket or claimName
                  properties:
                    bucket:
                      type: object
                      description: An object store.
                      required: [url]
                      properties:
                        url:
                          type: string
                          description: The bucket and a prefix within it.
                          pattern: ^s3://.+
                        credentialsName:
                          type: string
                          description: The Secret that holds the access key.
                    claimName:
                      type: string
                      description: A volume claim in the same namespace.
            status:
              type: object
              description: What has happened so far.
              properties:
                lastSnapshotTime:
                  type: string
                  format: date-time
                  description: When the last snapshot was complete.
                snapshots:
                  type: array
                  description: The snapshots that are kept, oldest first.
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, description: The snapshot's name in the destination.}
                      size: {x-kubernetes-int-or-string: true, description: 'In bytes, or a quantity such as `512Mi`.'}
    - name: v1alpha1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: use v1, which takes a cron expression
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                everyHours: {type: integer, minimum: 1, description: Hours between snapshots.}
