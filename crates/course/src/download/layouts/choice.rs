//! Detects a download's layout, looking through any folders that wrap it. If two interpretations
//! would give different students, the error asks the teacher to choose.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, bail};
use ishitori_analysis::course::{Layout, LeftOut};
use ishitori_analysis::text::quoted;

use super::sorted::GroupedDownload;
use super::top::DownloadItem;
use super::{blackboard, brightspace, canvas, gradescope, moodle, plain};
use crate::download::archive::{Archive, ArchiveMember};

/// The course platforms, in the order they are tried. Canvas's names are the least distinctive.
const COURSES: [Layout; 5] =
    [Layout::Moodle, Layout::Gradescope, Layout::Blackboard, Layout::Brightspace, Layout::Canvas];
/// The maximum depth of wrapping folders that is searched for a course's download.
const DEEPEST_WRAPPING: usize = 8;

/// Groups a download by student, using the layout that the teacher `stated` or else detecting it.
pub fn sort(
    entries: &[ArchiveMember],
    archive: &mut Archive,
    stated: Option<Layout>,
) -> Result<(Layout, GroupedDownload)> {
    let mut tops = DownloadItem::all(entries, 0);
    let layout = loop {
        if let Some(course) = course_of(&tops, stated)? {
            break course;
        }
        match (wrapper(&tops, stated)?, stated) {
            (Some(wrapper), _) => tops = wrapper.children(),
            (None, Some(Layout::Plain)) => break Layout::Plain,
            (None, Some(course)) => bail!(
                "nothing in it is named as in {}\nhelp: correct --from, or leave it out",
                course.description()
            ),
            (None, None) => {
                ensure_plain(&tops)?;
                break Layout::Plain;
            }
        }
    };
    let mut sorted = match layout {
        Layout::Moodle => moodle::sort(&tops),
        Layout::Canvas => canvas::sort(&tops),
        Layout::Blackboard => blackboard::sort(&tops, archive)?,
        Layout::Brightspace => brightspace::sort(&tops)?,
        Layout::Gradescope => gradescope::sort(&tops, archive)?,
        Layout::Plain => plain::sort(&tops),
    };
    sorted.left_out.extend(outside(entries, &tops));
    Ok((layout, sorted))
}

fn recognises(layout: Layout, tops: &[DownloadItem]) -> bool {
    match layout {
        Layout::Moodle => moodle::recognises(tops),
        Layout::Canvas => canvas::recognises(tops),
        Layout::Blackboard => blackboard::recognises(tops),
        Layout::Brightspace => brightspace::recognises(tops),
        Layout::Gradescope => gradescope::recognises(tops),
        Layout::Plain => false,
    }
}

/// The course platform whose naming scheme these files and folders follow, if any.
fn course_of(tops: &[DownloadItem], stated: Option<Layout>) -> Result<Option<Layout>> {
    if let Some(stated) = stated {
        return Ok(recognises(stated, tops).then_some(stated));
    }
    let course = COURSES.into_iter().find(|course| recognises(*course, tops));
    if course == Some(Layout::Canvas)
        && let Some(doubt) = canvas::doubt(tops)
    {
        bail!(
            "it has names like those of Canvas, but {doubt}\nhelp: say `--from canvas` if it is \
             from Canvas, or `--from plain` if each file or folder is one student's"
        );
    }
    Ok(course)
}

/// The course platform whose download is nested somewhere in `folder`, if any.
fn course_within(folder: &DownloadItem, stated: Option<Layout>) -> Option<Layout> {
    let children = folder.children();
    let is_found = |course: &Layout| match stated {
        Some(stated) => *course == stated && recognises(stated, &children),
        // One student's own files may well have two numbers in their names.
        None if *course == Layout::Canvas => {
            canvas::students_with_code(&children) > 1 && canvas::doubt(&children).is_none()
        }
        None => recognises(*course, &children),
    };
    COURSES.into_iter().find(is_found).or_else(|| {
        let deeper = children.iter().filter(|child| child.is_folder);
        deeper
            .filter(|child| child.depth < DEEPEST_WRAPPING)
            .find_map(|child| course_within(child, stated))
    })
}

/// The folder that only wraps all the submissions, if there is one.
fn wrapper<'a, 'b>(
    tops: &'b [DownloadItem<'a>],
    stated: Option<Layout>,
) -> Result<Option<&'b DownloadItem<'a>>> {
    let visible = || tops.iter().filter(|top| !top.is_hidden());
    let work: Vec<&DownloadItem> =
        visible().filter(|top| top.is_folder || top.may_hold_bot()).collect();
    let [folder] = work[..] else { return Ok(None) };
    if !folder.is_folder {
        return Ok(None);
    } else if course_within(folder, stated).is_some() {
        return Ok(Some(folder));
    }
    match contents_of(folder, visible().count() > 1) {
        Contents::Class => Ok(Some(folder)),
        Contents::Project => Ok(None),
        Contents::Either if stated.is_some() => Ok(Some(folder)),
        Contents::Either => bail!(
            "the folder {} may be a class, or one student's project\nhelp: say `--from plain` if \
             each file or folder in it is one student's, or grade it with --one",
            quoted(&folder.shown())
        ),
    }
}

enum Contents {
    Class,
    Project,
    Either,
}

/// Guesses whether a download's only folder holds a class or one student's project. Documents
/// beside the folder may be other students' work.
fn contents_of(folder: &DownloadItem, has_documents_beside: bool) -> Contents {
    let children = folder.children();
    let bots: Vec<&DownloadItem> = children.iter().filter(|child| child.may_hold_bot()).collect();
    let looks_like_project = has_documents_beside || plain::file_named(&children, "main").is_some();
    let is_one_file = matches!(&children[..], [only] if !only.is_folder);
    if children.is_empty() || plain::project_file(&children).is_some() {
        Contents::Project
    } else if looks_like_project {
        if bots.len() > 1 { Contents::Either } else { Contents::Project }
    } else if canvas::recognises(&children) {
        Contents::Class
    } else if is_one_file {
        Contents::Project
    } else if matches!(bots[..], [only] if !only.is_folder) {
        Contents::Either
    } else {
        Contents::Class
    }
}

/// Fails if a download looks like one project or like several downloads, rather than one class.
fn ensure_plain(tops: &[DownloadItem]) -> Result<()> {
    if let Some(file) = plain::project_file(tops)
        && tops.iter().any(|top| top.name != file && top.may_hold_bot())
    {
        bail!(
            "it may be a class, or one student's project around {}\nhelp: say `--from plain` if \
             each file or folder in it is one student's, or grade it with --one",
            quoted(file)
        );
    }
    for folder in tops.iter().filter(|top| top.is_folder && !top.is_hidden()) {
        if let Some(course) = course_within(folder, None) {
            bail!(
                "{} holds {}, and has other work beside it\nhelp: grade one download at a time, \
                 adding each with --update; or say `--from plain` if that folder is one student's",
                quoted(&folder.shown()),
                course.description()
            );
        }
    }
    Ok(())
}

/// Lists what `tops` does not cover: entries outside the wrapping folders, and ignored entries at
/// the level of `tops`.
fn outside(entries: &[ArchiveMember], tops: &[DownloadItem]) -> Vec<LeftOut> {
    let inside: HashSet<*const ArchiveMember> =
        tops.iter().flat_map(|top| &top.entries).map(|entry| std::ptr::from_ref(*entry)).collect();
    let wrapping = tops.first().map_or(&[][..], |top| &top.entries[0].path[..top.depth]);
    let mut by_path = BTreeMap::new();
    for entry in entries.iter().filter(|entry| !inside.contains(&std::ptr::from_ref(*entry))) {
        let shared =
            entry.path.iter().zip(wrapping).take_while(|(own, other)| own == other).count();
        let Some(name) = entry.path.get(shared) else { continue };
        let left_out = match entry.litter.filter(|litter| litter.length <= shared + 1) {
            Some(litter) => LeftOut::routine(entry.shown_to(litter.length), litter.reason),
            None if name.starts_with('.') => {
                LeftOut::routine(entry.shown_to(shared + 1), "it is hidden")
            }
            None => LeftOut::notable(entry.shown_to(shared + 1), "it lies beside the download"),
        };
        by_path.insert(left_out.path.clone(), left_out);
    }
    by_path.into_values().collect()
}
