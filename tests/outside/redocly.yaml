extends: [recommended-strict]
rules:
  # The project has not chosen a licence.
  info-license: off
  # The health check takes no input, so it has no client error.
  operation-4xx-response: off
  # The server's own default address is the one that generated clients should have.
  no-server-example.com: off
  no-invalid-media-type-examples: error
