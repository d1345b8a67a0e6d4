- id: samewise
  name: samewise
  description: Tells whether the staged edits change what a Haskell function does
  entry: samewise check --staged
  # pre-commit cannot install a crate of a Cargo workspace, so samewise must be on PATH.
  language: system
  files: '\.(l?hs|cabal)$|(^|/)(package\.yaml|\.samewise-accepted)$'
  # samewise finds the changed files itself, and those that import them.
  pass_filenames: false
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
