name: doxydb check
description: Fail if a change breaks the C or C++ API of the last release
branding: {icon: check-circle, color: blue}
inputs:
  path:
    description: A Doxyfile or a folder of headers. By default Doxyfile, docs/Doxyfile or include.
  against:
    description: The git revision to compare with. By default the tag of the last release.
  release:
    description: The number that this commit is to have. On a tag, by default that tag.
  fail-on:
    description: breaking, binary, version, removed or changed.
    default: breaking
  accept:
    description: A file of accept lines, for the changes that are intended.
  exclude:
    description: Globs of names or headers to ignore, one on each line.
runs:
  using: composite
  steps:
    - name: Install Doxygen
      shell: bash
      run: |
        if command -v doxygen > /dev/null; then exit; fi
        case "$RUNNER_OS" in
          Linux) sudo apt-get update -qq && sudo apt-get install -qq --no-install-recommends doxygen ;;
          macOS) brew install doxygen ;;
          *) echo "::error::Install Doxygen in a step before this one." && exit 2 ;;
        esac
    - name: Find Python
      id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install doxydb
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/doxydb"
        "$RUNNER_TEMP"/doxydb/[bS]*/python -m pip install --quiet "$GITHUB_ACTION_PATH"
    - name: Fetch the history
      shell: bash
      run: |
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          git fetch --quiet --unshallow --tags --force
        fi
    - name: Check the API
      shell: bash
      env:
        DOCS: ${{ inputs.path }}
        AGAINST: ${{ inputs.against }}
        RELEASE: ${{ inputs.release }}
        FAIL_ON: ${{ inputs.fail-on }}
        ACCEPT: ${{ inputs.accept }}
        EXCLUDE: ${{ inputs.exclude }}
      run: |
        if [ -z "$RELEASE" ] && [ "$GITHUB_REF_TYPE" = tag ]; then RELEASE=$GITHUB_REF_NAME; fi
        options=(--format=github "--fail-on=$FAIL_ON" "--summary=$GITHUB_STEP_SUMMARY")
        options+=(${AGAINST:+"--against=$AGAINST"} ${RELEASE:+"--release=$RELEASE"})
        options+=(${ACCEPT:+"--accept=$ACCEPT"})
        while read -r glob; do options+=(${glob:+"--exclude=$glob"}); done <<< "$EXCLUDE"
        "$RUNNER_TEMP"/doxydb/[bS]*/doxydb check "${options[@]}" -- ${DOCS:+"$DOCS"}
