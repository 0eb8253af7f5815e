# Builds the wheels, the source archive, the programs, the npm package and the site, and drafts a release for a tag.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build the program
        run: |
          rustup update --no-self-update stable
          if [ "$RUNNER_OS" = Linux ]; then
            # Linked with the runner's own C library, it would not start on an older Linux.
            python -m pip install cargo-zigbuild
            cargo zigbuild --locked --release --target "$TARGET.2.17"
          else
            cargo build --locked --release --target "$TARGET"
          fi
          program=target/$TARGET/release/crossdrop
          [ "$RUNNER_OS" != Windows ] || program=$program.exe
          echo 4453 | "$program" solve | grep -- '4453 -2'
          mkdir program
          cp "$program" LICENSE README.md CHANGELOG.md protocol.md program
          mkdir dist
          tar -czf "dist/crossdrop-$TARGET.tar.gz" -C program .
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - name: Try the wheel
        run: |
          python -m pip install pytest dist/*.whl
          python -m pytest tests/python/test_connect4.py tests/python/test_isola.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: source
          path: dist

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Build the npm package and the site
        run: |
          rustup update --no-self-update stable
          rustup target add wasm32-unknown-unknown
          scripts/build_web.py
          mkdir dist
          cp target/web/crossdrop-*.tgz dist
          tar -czf dist/crossdrop-site.tar.gz -C target/web/site .
      - uses: actions/upload-artifact@v7
        with:
          name: web
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [build, source, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
