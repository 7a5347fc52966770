//! Gradescope: `submission_ID/bot.py`. The students' names are in a file beside those folders.

use anyhow::{Context, Result};
use yaml_rust2::{Yaml, YamlLoader};

use super::sorted::{GroupedDownload, Owner};
use super::top::DownloadItem;
use crate::download::archive::Archive;

const METADATA: &str = "submission_metadata.yml";
/// This limit is large because the file also holds the autograder's output for every attempt.
const LONGEST_METADATA: u64 = 512 << 20;

fn is_metadata(top: &DownloadItem) -> bool {
    top.name == METADATA && !top.is_folder
}

pub fn recognises(tops: &[DownloadItem]) -> bool {
    tops.iter().any(is_metadata)
}

pub fn sort(tops: &[DownloadItem], archive: &mut Archive) -> Result<GroupedDownload> {
    let mut sorted = GroupedDownload::default();
    for top in tops.iter().filter(|top| is_metadata(top)) {
        let text = archive.text(top.entries[0], LONGEST_METADATA)?;
        enrol(&text, &mut sorted).with_context(|| {
            format!("{METADATA} cannot be read\nhelp: export the submissions again")
        })?;
        sorted.leave_out_list(top);
    }
    for top in tops.iter().filter(|top| !is_metadata(top)) {
        if top.is_folder && top.name.starts_with("submission_") {
            sorted.handin(top.name, Owner::named(top.name)).add(top, top.name);
        } else {
            sorted.stray(top);
        }
    }
    Ok(sorted)
}

/// Adds a submission for everyone in the metadata, so that students without a folder get a row too.
fn enrol(metadata: &str, sorted: &mut GroupedDownload) -> Result<()> {
    let documents = YamlLoader::load_from_str(metadata)?;
    let submissions = documents.first().and_then(Yaml::as_hash).context("it lists nothing")?;
    for (folder, details) in submissions {
        let folder = scalar(folder).context("it is not a list of folders")?;
        let submitters = details[":submitters"].as_vec().map_or(&[][..], Vec::as_slice);
        let names = joined(submitters, |person| scalar(&person[":name"]));
        let id = joined(submitters, |person| scalar(&person[":sid"]).or(scalar(&person[":email"])));
        sorted.handin(&folder, Owner { id, ..Owner::named(names.as_ref().unwrap_or(&folder)) });
    }
    Ok(())
}

/// Joins one field, such as the name, of all members of a team.
fn joined(people: &[Yaml], detail: impl Fn(&Yaml) -> Option<String>) -> Option<String> {
    let details: Vec<String> = people.iter().filter_map(detail).collect();
    (!details.is_empty()).then(|| details.join(" & "))
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) if !text.is_empty() => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}
