- id: everypath
  name: everypath
  description: Look for inputs on which the functions of the changed files fail.
  entry: everypath check
  language: python
  files: \.(py|minipy|simpl)$
  require_serial: true  # it uses all cores itself

- id: everypath-system
  name: everypath
  description: The same, with the everypath that is on the path, so that nothing is compiled.
  entry: everypath check
  language: system
  files: \.(py|minipy|simpl)$
  require_serial: true
