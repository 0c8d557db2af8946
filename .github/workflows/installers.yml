# On a tag: build each system's installer, install it, try it, and attach it to a draft release.
# By hand, or on a tag: try Everywhere and Send on Windows.
name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

# The newest Python that ONNX Runtime has wheels for. The container below names it again.
env:
  PYTHON_VERSION: "3.14"

defaults:
  run:
    shell: bash

jobs:
  build:
    if: github.ref_type == 'tag'
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12, as a bundle runs on nothing older than its builder.
          - os: ubuntu-latest
            container: python:3.14-bookworm
          - os: windows-latest
          - os: macos-15 # Apple silicon
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        if: runner.os != 'Linux'
        with:
          python-version: ${{ env.PYTHON_VERSION }}
          check-latest: true
      - if: runner.os != 'Linux'
        run: python -m pip install --editable '.[dev]'
      - name: Install for Linux
        if: runner.os == 'Linux'
        run: |
          make .venv/develops
          echo "$PWD/.venv/bin" >> "$GITHUB_PATH"
      - name: Check that the tag is the version
        run: test "$(fewkeys --version)" = "fewkeys ${GITHUB_REF_NAME#v}"

      - name: Build for Linux
        if: runner.os == 'Linux'
        run: make installer
      - name: Get NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - name: Build for Windows or macOS
        if: runner.os != 'Linux'
        run: |
          python -m PyInstaller build_installer.spec
          python -m desktop.installer dist

      - name: Try the .deb and the .tar.gz
        if: runner.os == 'Linux'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends xvfb xdotool openbox ./dist/*.deb
          FEWKEYS_PROGRAMS=/usr/bin python -m pytest tests/installed
          apt-get purge --yes fewkeys
          tar -xf dist/*.tar.gz -C "$RUNNER_TEMP"
          desktop/installer/trials/bundle "$RUNNER_TEMP/fewkeys"
      - name: Try the setup
        if: runner.os == 'Windows'
        shell: pwsh
        env:
          QT_QPA_PLATFORM: windows
        run: |
          $env:FEWKEYS_PROGRAMS = "$env:LOCALAPPDATA\Programs\Fewkeys"
          Start-Process (Get-Item dist\*-setup.exe) /S -Wait
          python -m pytest tests/installed
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process "$env:FEWKEYS_PROGRAMS\uninstall.exe" /S -Wait
          if (Test-Path $env:FEWKEYS_PROGRAMS) { throw "The uninstaller left files" }
      - name: Try the zipped .app
        if: runner.os == 'macOS'
        env:
          QT_QPA_PLATFORM: cocoa
        run: |
          ditto -x -k dist/*.zip "$RUNNER_TEMP"
          FEWKEYS_PROGRAMS="$RUNNER_TEMP/Fewkeys.app/Contents/MacOS" python -m pytest tests/installed

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: dist/fewkeys[-_]*
          if-no-files-found: error

  # Wine has no UI Automation, so nothing else tries it. A failure does not hold up the draft.
  everywhere-on-windows:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - run: python -m pip install --editable '.[dev]'
      - name: Write in edit controls, Notepad and Edge
        env:
          FEWKEYS_REAL_DESKTOP: "1"
        run: python -m pytest -ra tests/windows

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes fewkeys*
