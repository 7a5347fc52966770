//! The manual's `console` blocks, run page by page.
//!
//! A block that names a file after its language is written to that file first.

use std::fs;

use crate::support::*;

fn follow(page: &str) {
    let folder = Folder::installed();
    folder.shell(&format!("ln -s '{}' docs", repo("docs").display())).ok();
    let text = fs::read_to_string(repo(page)).unwrap();
    let mut commands = 0;
    for block in text.split("```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        match info.split_once(' ') {
            Some((_, file)) => drop(folder.write(file, body)),
            None if info == "console" => {
                for example in format!("\n{body}").split("\n$ ").skip(1) {
                    run(&folder, example);
                    commands += 1;
                }
            }
            None => {}
        }
    }
    assert!(commands > 0);
}

fn run(folder: &Folder, example: &str) {
    let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
    let command = command.replace("cargo run --release --", "referee");
    let out = folder.shell(&format!("PATH=$PWD/bin:$PATH; {command}")).ok().out;
    let [shown, found] =
        [shown, &out].map(|text| text.trim_end().lines().map(timeless).collect::<Vec<_>>());
    assert!(matches(&shown, &found), "$ {command}\n{out}");
}

/// A line's words, without any times.
fn timeless(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for word in line.split_whitespace() {
        if ["ns", "µs", "ms", "s"].contains(&word.trim_end_matches([',', '.'])) {
            words.pop();
        } else {
            words.push(word);
        }
    }
    words
}

fn matches(shown: &[Vec<&str>], found: &[Vec<&str>]) -> bool {
    match shown.split_first() {
        None => found.is_empty(),
        Some((line, rest)) if line == &["..."] => {
            (0..=found.len()).any(|skip| matches(rest, &found[skip..]))
        }
        Some((line, rest)) => found.first() == Some(line) && matches(rest, &found[1..]),
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn the_readme_is_true() {
    follow("README.md");
}

#[test]
fn the_reference_is_true() {
    for page in ["games", "configuration", "comparing", "handout", "rust"] {
        follow(&format!("docs/{page}.md"));
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn the_guides_are_true() {
    follow("docs/tutorial.md");
    follow("docs/records.md");
    if has_sandbox() {
        follow("docs/grading.md");
        follow("docs/assignments.md");
        follow("docs/contests.md");
    }
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn each_shape_of_program_is_entered_as_its_page_says() {
    follow("docs/own-program.md");
}

#[test]
fn the_commands_for_the_articles_run() {
    let text = fs::read_to_string(repo("docs/articles.md")).unwrap();
    let commands: Vec<&str> = text.split('`').filter(|code| code.starts_with("referee ")).collect();
    Folder::new()
        .shell(&commands.join("\n"))
        .ok()
        .prints(&["The period is 12.", "Winner: exploit:pattern, with 100.0%"]);
}

#[test]
fn links_lead_somewhere() {
    let pages = repo("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for page in pages
        .filter(|page| page.extension().is_some_and(|suffix| suffix == "md"))
        .chain([repo("README.md")])
    {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = link.split(')').next().unwrap();
            if link.starts_with("https://") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{link} in {page:?}");
            assert!(anchor.is_empty() || has_heading(&target, anchor), "{link} in {page:?}");
        }
    }
}

fn has_heading(page: &std::path::Path, anchor: &str) -> bool {
    let as_anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    let text = fs::read_to_string(page).unwrap();
    text.lines().any(|line| line.starts_with('#') && as_anchor(line) == anchor)
}
