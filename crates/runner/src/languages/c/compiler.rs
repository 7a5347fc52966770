//! Running the user's C and C++ compilers.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ishitori_analysis::asking::{Fault, Stop};

use super::unit::Unit;
use crate::languages::cache::Build;
use crate::languages::tools::{dependencies_in, find_tool};
use crate::launch::Launch;
use crate::listing::{file_name, has_slash, suffix, text_of};
use crate::sys::conventions;

pub const BUILD_TIME: Duration = Duration::from_secs(60);

/// `-fno-lto` keeps symbols readable; separate sections let the linker drop unused functions.
const FLAGS: [&str; 6] =
    ["-pthread", "-fPIC", "-fno-lto", "-ffunction-sections", "-fdata-sections", "-I."];

/// Common header folders. They are searched last, and only for `#include "…"`.
const HEADER_FLAGS: [&str; 4] = ["-iquote", "include", "-iquote", "../include"];

/// Flags that accept constructs which are common in old C and which newer compilers reject.
const OLD_C_FLAGS: [&str; 6] = [
    "-std=gnu11",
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
    let named = std::env::var(variable).ok().and_then(|line| conventions::split_command(&line));
    let mut words = named.unwrap_or_default().into_iter();
    let (what, usual) = match is_cpp {
        true => ("a C++ compiler", conventions::CPP_COMPILERS),
        false => ("a C compiler", conventions::C_COMPILERS),
    };
    let install =
        conventions::install_command("build-essential", "BrechtSanders.WinLibs.POSIX.UCRT");
    let find =
        |names: &[&str]| find_tool(names, what, &format!("`{install}`, or name one in {variable}"));
    let program = match words.next() {
        Some(name) if has_slash(&name) && Path::new(&name).is_file() => {
            std::path::absolute(&name).unwrap_or(name.into())
        }
        Some(name) => find(&[&name])?,
        None => find(usual)?,
    };
    Ok(Launch::program(program, dir).args(words))
}

/// Compiles the files of one build, each to its own object file.
pub struct Compiler<'a> {
    pub build: &'a Build<'a>,
    dir: &'a Path,
    /// Extra flags for C (not C++) files.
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

    /// Accepts old-style C that current compilers reject by default.
    pub fn accept_old_c(&mut self) {
        self.c_flags = &OLD_C_FLAGS;
    }

    /// Turns off optimisation, so that no function is inlined and lost from the symbol table.
    pub fn inline_nothing(&mut self) {
        self.optimisation = "-O0";
    }

    /// Compiles a copy of the adapter, so that its includes resolve to the program's files and
    /// never to files next to the adapter.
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
        let mut given = Path::new(".").join(source.strip_prefix(self.dir).unwrap_or(source));
        if !conventions::compiler_can_open(&given) {
            let named = format!("#line 1 \"{}\"\n{}", file_name(source), text_of(source));
            given = self.build.write(object.with_extension("source"), &named)?;
        }
        let launch = compiler(is_cpp, self.dir)?
            .args(if is_cpp { &[] } else { self.c_flags })
            .arg(self.optimisation)
            .args(FLAGS)
            .arg("-I")
            .arg(self.build.work.join("include"))
            .args(["-iquote", ".", "-iquote"])
            .arg(self.build.work.join("include"))
            .args(HEADER_FLAGS)
            .args(["-MMD", "-MF"])
            .arg(&list)
            .args(["-c", "-x", if is_cpp { "c++" } else { "c" }])
            .arg(given)
            .arg("-o")
            .arg(&object);
        self.build.run(&launch, BUILD_TIME)?;
        let mut includes: Vec<PathBuf> = dependencies_in(&list, self.dir);
        includes.retain(|file| file != source && !file.starts_with(&self.build.work));
        Ok(Unit::read(source.into(), object, includes))
    }
}
