//! Tells the tests whether Python is at hand, so that those which need it run by default.

use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(has_python)");
    let check = "import sys; sys.exit(sys.version_info < (3, 9))";
    let names: &[&str] = if cfg!(windows) { &["python", "py"] } else { &["python3"] };
    let passes =
        |name| Command::new(name).args(["-c", check]).output().is_ok_and(|it| it.status.success());
    if names.iter().any(passes) {
        println!("cargo::rustc-cfg=has_python");
    }
}
