//! Running the user's C and C++ compilers.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ishitori_analysis::asking::{Fault, Stop};

use super::unit::Unit;
use crate::listing::{file_name, has_slash, suffix, text_of};
use crate::players::languages::dependency_list;
use crate::players::languages::tools::find_tool;
use crate::players::launch::{Build, Launch};

pub const BUILD_TIME: Duration = Duration::from_secs(60);

/// `-fno-lto` keeps the symbols readable, and the sections let the linker drop unused functions.
const FLAGS: [&str; 6] =
    ["-pthread", "-fPIC", "-fno-lto", "-ffunction-sections", "-fdata-sections", "-I."];

/// Where projects keep their headers. These are tried for `#include "…"` alone.
const HEADER_FLAGS: [&str; 4] = ["-iquote", "include", "-iquote", "../include"];

/// What newer compilers refuse in C, and older programs do.
const OLD_C_FLAGS: [&str; 6] = [
    "-std=gnu17",
    "-fcommon",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
];

/// The text of ishitori.h.
pub fn header() -> &'static str {
    let header = ishitori_bot::FILES.iter().find(|(path, _)| path.ends_with(".h"));
    header.map(|(_, text)| *text).expect("the header is among the crate's files")
}

pub fn is_cpp(file: &Path) -> bool {
    suffix(file) != "c"
}

/// The compiler that `CC` or `CXX` names, with its flags, run in `dir`.
pub fn compiler(is_cpp: bool, dir: &Path) -> Result<Launch, Fault> {
    let variable = if is_cpp { "CXX" } else { "CC" };
    let named = std::env::var(variable).ok().and_then(|line| shlex::split(&line));
    let mut words = named.unwrap_or_default().into_iter();
    let name = words.next().unwrap_or(if is_cpp { "c++" } else { "cc" }.into());
    let program = if has_slash(&name) && Path::new(&name).is_file() {
        std::path::absolute(&name).unwrap_or(name.into())
    } else {
        let what = if is_cpp { "a C++ compiler" } else { "a C compiler" };
        find_tool(
            &name,
            what,
            &format!("`apt install build-essential`, or name one in {variable}"),
        )?
    };
    Ok(Launch::program(program, dir).args(words))
}

/// Compiles the files of one build, each by itself.
pub struct Compiler<'a> {
    pub build: &'a Build<'a>,
    dir: &'a Path,
    /// Further flags for each file of C.
    c_flags: &'static [&'static str],
    optimisation: &'static str,
    objects_made: usize,
}

impl<'a> Compiler<'a> {
    /// Relative includes start at `dir`.
    pub fn new(build: &'a Build<'a>, dir: &'a Path) -> Result<Compiler<'a>, Stop> {
        build.write("include/ishitori.h", header())?;
        Ok(Compiler { build, dir, c_flags: &[], optimisation: "-O2", objects_made: 0 })
    }

    /// For a program that was written for some other compiler than today's.
    pub fn accept_old_c(&mut self) {
        self.c_flags = &OLD_C_FLAGS;
    }

    /// Has every function that is called stay a function, so that it can be listed.
    pub fn inline_nothing(&mut self) {
        self.optimisation = "-O0";
    }

    /// Compiles a copy, so that what it includes is the program's, and never a file beside it.
    pub fn compile_adapter(&mut self, adapter: &Path) -> Result<Unit, Stop> {
        let copy =
            self.build.write(Path::new("adapter").join(file_name(adapter)), &text_of(adapter))?;
        self.compile(&copy)
    }

    pub fn compile(&mut self, source: &Path) -> Result<Unit, Stop> {
        self.objects_made += 1;
        let object = self.build.work.join(format!("{}.o", self.objects_made));
        let list = object.with_extension("d");
        let is_cpp = is_cpp(source);
        let launch = compiler(is_cpp, self.dir)?
            .args(if is_cpp { &[] } else { self.c_flags })
            .arg(self.optimisation)
            .args(FLAGS)
            .arg("-I")
            .arg(self.build.work.join("include"))
            .args(HEADER_FLAGS)
            .args(["-MMD", "-MF"])
            .arg(&list)
            .args(["-c", "-x", if is_cpp { "c++" } else { "c" }])
            .arg(Path::new(".").join(source.strip_prefix(self.dir).unwrap_or(source)))
            .arg("-o")
            .arg(&object);
        self.build.run(&launch, BUILD_TIME)?;
        let mut includes: Vec<PathBuf> = dependency_list::read(&list, self.dir);
        includes.retain(|file| file != source && !file.starts_with(&self.build.work));
        Ok(Unit::read(source.into(), object, includes))
    }
}
