- id: destructlint
  name: destructlint
  description: Fail when code can destroy data and is not guarded, proven or approved.
  entry: destructlint check
  language: golang
  # A wrapper or a check in one file decides about calls in others, and an edit
  # to the policy or a deleted file can turn the gate red as well.
  pass_filenames: false
  always_run: true
