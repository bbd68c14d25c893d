name: destructlint
description: Fail a change that can destroy data unless the site is guarded, proven or approved.

inputs:
  base:
    description: >-
      The ref to compare with. The default is the target of the pull request or merge queue.
      On other events, and with "none", the whole tree is checked and nothing is compared.
    default: ""
  working-directory:
    description: The directory of go.mod or go.work.
    default: .
  packages:
    description: Package patterns, parted by white space. The default is all.
    default: ""
  accept-loosening:
    description: '"true" passes a change that adds debt or loosens the policy. Violations still fail.'
    default: "false"
  sarif-file:
    description: Where to write a SARIF log, relative to the workspace. The default is to write none.
    default: ""

outputs:
  exit-code:
    description: 0 for a pass, 1 for findings, 2 for an error.
    value: ${{ steps.gate.outputs.exit-code }}

runs:
  using: composite
  steps:
    # Inputs travel in the environment, so that none is ever read as code.
    - id: gate
      shell: bash
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_PACKAGES: ${{ inputs.packages }}
        INPUT_ACCEPT_LOOSENING: ${{ inputs.accept-loosening }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        MERGE_GROUP_BASE: ${{ github.event.merge_group.base_sha }}
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"
