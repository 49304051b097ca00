version: "2"
run:
  timeout: 10m
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    staticcheck:
      # A record embeds two things with an Alloc, so the selector says which one is meant.
      checks: [all, -QF1008, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022]
    misspell:
      # Log messages are matched as their programs spell them.
      ignore-rules: [cancelled, recieved]
    # Data moves one way: ingest, parse, patterns, alerts, pipeline and the commands' packages, cmd.
    depguard:
      rules:
        ingest:
          files: ["**/ingest/**", "!$test"]
          deny:
            - {pkg: github.com/allocwatch/allocwatch/internal/parse, desc: ingest knows no log format}
            - {pkg: github.com/allocwatch/allocwatch/internal/patterns, desc: imports run one way}
            - {pkg: github.com/allocwatch/allocwatch/internal/alerts, desc: imports run one way}
            - {pkg: github.com/allocwatch/allocwatch/internal/pipeline, desc: imports run one way}
        parse:
          files: ["**/parse/**", "!$test"]
          deny:
            - {pkg: github.com/allocwatch/allocwatch/internal/patterns, desc: imports run one way}
            - {pkg: github.com/allocwatch/allocwatch/internal/alerts, desc: imports run one way}
            - {pkg: github.com/allocwatch/allocwatch/internal/pipeline, desc: imports run one way}
        patterns:
          files: ["**/patterns/**", "!$test"]
          deny:
            - {pkg: github.com/allocwatch/allocwatch/internal/alerts, desc: imports run one way}
            - {pkg: github.com/allocwatch/allocwatch/internal/pipeline, desc: imports run one way}
            - {pkg: net/http, desc: patterns does no I/O}
        alerts:
          files: ["**/alerts/**", "!$test"]
          deny:
            - {pkg: github.com/allocwatch/allocwatch/internal/pipeline, desc: imports run one way}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
