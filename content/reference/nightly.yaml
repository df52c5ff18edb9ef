# A manifest to try "almanac upgrade --files" on. It works with v0.2.0.
apiVersion: backup.example.com/v1
kind: SnapshotSchedule
metadata:
  name: nightly
spec:
  schedule: 0 3 * * *
  compress: true
  overlapPolicy: Allow
  destination:
    bucket:
      url: s3://backups/nightly
