name: CI

on:
  push:
    branches: [main]
    tags: ['*']
  pull_request:

permissions: {}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    # The tests install Debian's Chromium and MediaWiki. --init reaps the processes that they kill.
    container:
      image: debian:12
      options: --init
    steps:
      - name: Install Git
        # One spec clones the checkout, which belongs to another user.
        run: |
          apt-get update -qq
          apt-get install -qq --no-install-recommends ca-certificates git
          git config --system safe.directory '*'
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          generate-run-shell: false
      - run: .ci/run
      - name: Keep the screens and logs of failed specs
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failures
          path: e2e/target/failures
          if-no-files-found: ignore
      - name: Keep the tested jar and extension
        if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: release
          path: |
            relay/target/baton.jar
            extension/target/baton-extension.zip
          if-no-files-found: error

  # The only job that can write to the repository. It runs none of the project's code.
  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: Attach the jar and the extension to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.ref_name }}
        run: |
          gh release view "$TAG" >/dev/null || gh release create "$TAG" --verify-tag --generate-notes
          gh release upload "$TAG" relay/target/baton.jar extension/target/baton-extension.zip
