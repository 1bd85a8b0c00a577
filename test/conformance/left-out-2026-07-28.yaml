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
  # Remit never asks for sampling or for roots, so no call of its own needs a client capability.
  - input-required-result-basic-sampling
  - input-required-result-basic-list-roots
  - input-required-result-capability-check
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
  # Remit asks one question, once, and only about a held tool call. These want a person's name, several
  # questions, several rounds, or a question from a prompt.
  - input-required-result-basic-elicitation
  - input-required-result-multiple-input-requests
  - input-required-result-multi-round
  - input-required-result-non-tool-request
  # A response counts only with the requestState of its question. This one sends an answer that nobody asked for.
  - input-required-result-ignore-extra-params
