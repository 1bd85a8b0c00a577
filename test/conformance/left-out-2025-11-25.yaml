# What Remit leaves out by design. Anything else that fails, and anything here that passes, fails the run.
server:
  # Results, resources and prompts are JSON or text, the same as on REST. No media are embedded in them.
  - tools-call-image
  - tools-call-audio
  - tools-call-embedded-resource
  - tools-call-mixed-content
  - resources-read-binary
  - prompts-get-embedded-resource
  - prompts-get-with-image
  # Names come from the search tools, which are audited. Completion would be a second way to read them.
  - completion-complete
  # The server's log is its operator's. Clients have the audit trail, and 2026-07-28 deprecates logging.
  - logging-set-level
  - tools-call-with-logging
  # Remit never asks a client's model for anything.
  - tools-call-sampling
  # The only form that Remit shows is the yes or no about a held call, which has no default on purpose.
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
