chart: sentry.yaml
chase.courage: 4
