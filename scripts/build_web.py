#!/usr/bin/env python3
"""Builds the static site and the npm package, with the engine as WebAssembly.

It needs a Rust toolchain with the target wasm32-unknown-unknown, and npm for the package.
"""

import argparse
import gzip
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = "wasm32-unknown-unknown"
BUILD = ROOT / "target" / "wasm"
# The engine starts without these, and fetches them.
LATER = [
    ROOT / "src/connect4/book/7x6.book",
    *(ROOT / f"src/isola/eval/{name}.net" for name in ("isola", "isola-tiny", "isola-flat")),
    *(ROOT / f"src/connect4/solver/{name}.net" for name in ("forecast", "forecast-four-rows")),
]
# WebAssembly's default stack of 1 MB is too small for the deepest proofs.
STACK_BYTES = 16 << 20
MAX_FIRST_LOAD = 1_500_000
# A visitor waits for every byte.
SMALL = ['profile.release.opt-level="s"', "profile.release.lto=true"]


def output(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT).stdout.strip()


def find_toolchain() -> Path:
    """The folder of the first `rustc` on the PATH that has the target."""
    for folder in os.get_exec_path():
        rustc = shutil.which("rustc", path=folder)
        if rustc and any(Path(output(rustc, "--print", "target-libdir", "--target", TARGET)).glob("libstd*")):
            return Path(folder)
    sys.exit(f"no Rust on the PATH can build for {TARGET}; run: rustup target add {TARGET}")


def find_bindgen() -> str:
    """The `wasm-bindgen` program of exactly the crate's version, which is built if it is missing."""
    locked = tomllib.loads((ROOT / "Cargo.lock").read_text())["package"]
    version = next(package["version"] for package in locked if package["name"] == "wasm-bindgen")
    tools = ROOT / "target" / "tools"
    for path in (None, tools / "bin"):
        found = shutil.which("wasm-bindgen", path=path)
        if found and output(found, "--version").split()[1:2] == [version]:
            return found
    install = ["cargo", "install", "wasm-bindgen-cli", "--bin=wasm-bindgen", f"--version={version}"]
    subprocess.run([*install, "--debug", "--config=profile.dev.debug=false", "--root", tools], check=True)
    return str(tools / "bin" / "wasm-bindgen")


def compile_engine(profile: str, simd: bool) -> Path:
    toolchain = find_toolchain()
    environment = os.environ | {"PATH": f"{toolchain}{os.pathsep}{os.environ['PATH']}"}
    environment["RUSTFLAGS"] = f"-Ctarget-feature={'+' if simd else '-'}simd128 -Clink-arg=-zstack-size={STACK_BYTES}"
    build = ["rustc", "--locked", "--lib", "--crate-type=cdylib", "--no-default-features", "--features=wasm"]
    where = [f"--target={TARGET}", f"--profile={profile}", f"--target-dir={BUILD}"]
    settings = [f"--config={setting}" for setting in SMALL]
    subprocess.run([toolchain / "cargo", *build, *where, *settings], check=True, cwd=ROOT, env=environment)
    return BUILD / TARGET / ("debug" if profile == "dev" else profile) / "crossdrop.wasm"


def assemble_package(wasm: Path, package: Path) -> None:
    shutil.copytree(ROOT / "src/bindings/wasm/package", package)
    bind = ["--target=web", "--remove-name-section", "--remove-producers-section", "--omit-default-module-path"]
    subprocess.run([find_bindgen(), *bind, "--out-dir", package, wasm], check=True)
    for file in (*LATER, ROOT / "LICENSE"):
        shutil.copy(file, package)
    shutil.copy(ROOT / "docs/embedding.md", package / "README.md")
    manifest = json.loads((package / "package.json").read_text())
    manifest["version"] = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["version"]
    (package / "package.json").write_text(json.dumps(manifest, indent=2) + "\n")


def assemble_site(package: Path, site: Path) -> None:
    shutil.copytree(ROOT / "src/web/page", site, ignore=shutil.ignore_patterns("engine"))
    unused = shutil.ignore_patterns("node*", "*.jsx", "*.ts", "*.md", "package.json")
    shutil.copytree(package, site / "engine", ignore=unused)


def first_load(site: Path) -> int:
    """The gzipped size of every file that the page needs to start."""
    later = {file.name for file in LATER}
    files = (file for file in site.rglob("*") if file.is_file() and file.name not in later)
    return sum(len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="release", help="Cargo's profile; dev builds sooner and runs slower")
    parser.add_argument("--no-simd", action="store_true", help="for browsers from before 2023")
    arguments = parser.parse_args()
    wasm = compile_engine(arguments.profile, not arguments.no_simd)

    out = ROOT / "target" / "web"
    shutil.rmtree(out, ignore_errors=True)
    assemble_package(wasm, out / "package")
    assemble_site(out / "package", out / "site")
    size = first_load(out / "site")
    print(f"{out / 'site'}: the first load is {size / 1e6:.2f} MB gzipped, and the book and networks follow")
    if arguments.profile == "release" and size > MAX_FIRST_LOAD:
        sys.exit(f"that is over the limit of {MAX_FIRST_LOAD / 1e6} MB")
    if npm := shutil.which("npm"):
        packed = subprocess.check_output([npm, "pack", "--silent", "./package"], cwd=out, text=True)
        print(f"{out / packed.strip()}: the npm package")
    else:
        print("npm is not installed, so the package was not packed")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"{failure.cmd[0]} failed with status {failure.returncode}")
