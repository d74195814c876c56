- id: donegate
  name: donegate
  description: Refuses a commit that adds a stub, a placeholder, a syntax error, a secret file or a weakened test.
  entry: donegate check --staged
  # Ends the options, so that a file name may start with a dash.
  args: ['--']
  language: node
  types: [text]
  require_serial: true
