"""Builds the module's compiled part and the command."""

import os
import re
import sys
from pathlib import Path

from setuptools import setup
from setuptools_rust import RustBin, RustExtension, Strip

target = os.environ.get("CARGO_BUILD_TARGET")
is_for_windows = "windows" in target if target else sys.platform == "win32"
(version,) = re.findall(r'(?m)^version = "(.*)"', Path("Cargo.toml").read_text("utf-8"))

locked = ["--locked"]
module = RustExtension(
    "ishitori._core",
    "crates/python/Cargo.toml",
    cargo_manifest_args=locked,
    strip=Strip.All,
    # Cargo.toml chooses the stable ABI. This only marks the file's name, which Windows does not do.
    py_limited_api=False if is_for_windows else "auto",
)
# Windows cannot run the shell script that gives the command the package's name, so it gets a copy.
# Only a build on Windows itself adds the suffix.
suffix = "" if sys.platform == "win32" else ".exe"
names = [f"referee{suffix}", f"ishitori{suffix}"] if is_for_windows else ["referee"]
commands = [
    RustBin(
        {"referee": name},
        "crates/referee/Cargo.toml",
        cargo_manifest_args=locked,
        strip=Strip.All,
    )
    for name in names
]

setup(
    version=version,
    rust_extensions=[module, *commands],
    scripts=[] if is_for_windows else ["packaging/scripts/ishitori"],
    options={
        "bdist_wheel": {"py_limited_api": "cp39"},
        # What one system's build leaves behind must not get into another's wheel.
        "build": {"build_base": f"target/wheel/{target or 'native'}"},
    },
)
