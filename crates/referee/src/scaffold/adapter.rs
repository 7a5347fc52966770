//! Generates an adapter template that lists the functions of the program to adapt.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use ishitori_analysis::text::{printable, shell_word};
use ishitori_runner::languages::{self, Outline};
use ishitori_runner::listing::{file_name, suffix};
use ishitori_runner::resolve;

use super::files::write;

/// The word in a template that is replaced with the list of the program's functions.
const PLACEHOLDER: &str = "FUNCTIONS";

struct Template {
    file: &'static str,
    text: &'static str,
    comment: &'static str,
}

fn template_for(program_file: &Path) -> Option<Template> {
    let c = include_str!("../../templates/adapter/adapter.c");
    let (file, text) = match suffix(program_file).as_str() {
        "py" | "ipynb" => ("adapter.py", include_str!("../../templates/adapter/adapter.py")),
        "js" | "mjs" | "cjs" => ("adapter.js", include_str!("../../templates/adapter/adapter.js")),
        "java" => ("Adapter.java", include_str!("../../templates/adapter/Adapter.java")),
        "c" => ("adapter.c", c),
        "cc" | "cpp" | "cxx" => ("adapter.cpp", c),
        _ => return None,
    };
    Some(Template { file, text, comment: if file.ends_with(".py") { "#" } else { "//" } })
}

/// Writes an adapter for a program, by default in the current folder, and returns the next steps
/// for the user. With `sandbox`, the program is inspected in the sandbox and may also read those
/// paths.
pub fn create(program: &Path, out: Option<&Path>, sandbox: Option<&[PathBuf]>) -> Result<String> {
    ensure!(
        program.exists(),
        "there is no {}\nhelp: give the program's file, or its folder",
        program.display()
    );
    let mut outlines = resolve::outline_all(program, sandbox)?;
    // A folder may also hold a web page's scripts, so pick the language with the most functions.
    let functions_in_language_of = |file: &Path| -> usize {
        let same = outlines.iter().filter(|(other, _)| languages::of(other) == languages::of(file));
        same.map(|(_, outline)| outline.functions.len()).sum()
    };
    let main_file = outlines
        .iter()
        .map(|(file, _)| file.clone())
        .max_by_key(|file| functions_in_language_of(file));
    let Some(template) = main_file.as_deref().and_then(template_for) else {
        bail!(
            "{} has no source in Python, JavaScript, Java, C or C++\n\
             help: a program in another language can speak the line protocol",
            program.display()
        );
    };
    outlines
        .retain(|(file, _)| languages::of(file) == main_file.as_deref().and_then(languages::of));
    let lines: Vec<String> =
        outlines.iter().flat_map(|(file, outline)| listing(file, outline)).collect();
    let text = template.text.replace(PLACEHOLDER, &lines.join(&format!("\n{} ", template.comment)));

    let out = out.unwrap_or(template.file.as_ref());
    write(out.parent().unwrap_or("".as_ref()), &[(file_name(out), text)])?;
    let [program, adapter] = [program, out].map(|path| shell_word(&path.to_string_lossy()));
    let flags = format!("--adapter {adapter}{}", if sandbox.is_some() { " --sandbox" } else { "" });
    Ok(format!(
        "Wrote {adapter}, which lists the program's functions. Call the one that moves, and then:\n\n  \
         referee check {program} {flags}\n  referee compare {program} {flags}\n"
    ))
}

/// The lines of a comment that list one file's functions.
fn listing(file: &Path, outline: &Outline) -> Vec<String> {
    let name = file_name(file);
    let mut lines = vec![match (outline.functions.is_empty(), outline.is_broken) {
        (false, false) => format!("{name} has:"),
        (false, true) => format!("{name} does not load by itself, and has at least:"),
        (true, true) => {
            format!("{name} does not compile or load by itself; `referee check` says why.")
        }
        (true, false) => format!("{name} has no functions."),
    }];
    for function in &outline.functions {
        lines.push(format!(
            "  {}({})",
            function.name,
            function.parameters.as_deref().unwrap_or("...")
        ));
    }
    // In Java a backslash begins an escape even within a comment, and in C it continues one.
    lines.iter().map(|line| printable(line).replace('\\', "/")).collect()
}
