- id: donegate
  name: donegate
  description: Refuses a commit that adds a stub, a placeholder, a syntax error, a secret file or a weakened test.
  entry: donegate check --staged
  # Ends the options, so that a file name may start with a dash.
  args: ['--']
  language: node
  # A key store is binary, and a commit may only delete a test.
  always_run: true
  require_serial: true
