//! Round-trip tests: write a download as each course platform would, and read it back.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use flate2::write::GzEncoder;
use ishitori_analysis::course::Layout;
use ishitori_analysis::progress::Unobserved;
use proptest::prelude::*;
use strum::VariantArray;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use super::{Download, NameEncoding, Reading};

/// Paths in a download, and their contents.
type Files = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug)]
enum Packing {
    Folder,
    Zip,
    TarGz,
}

fn pack(files: &Files, packing: Packing, to: &Path) {
    match packing {
        Packing::Folder => {
            for (name, content) in files {
                fs::create_dir_all(to.join(name).parent().unwrap()).unwrap();
                fs::write(to.join(name), content).unwrap();
            }
        }
        Packing::Zip => {
            let mut zip = zip::ZipWriter::new(File::create(to).unwrap());
            let options =
                SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
            for (name, content) in files {
                zip.start_file(name, options).unwrap();
                zip.write_all(content.as_bytes()).unwrap();
            }
            zip.finish().unwrap();
        }
        Packing::TarGz => {
            let gzip = GzEncoder::new(File::create(to).unwrap(), flate2::Compression::fast());
            let mut tar = tar::Builder::new(gzip);
            for (name, content) in files {
                let mut header = tar::Header::new_gnu();
                header.set_size(content.len() as u64);
                tar.append_data(&mut header, name, content.as_bytes()).unwrap();
            }
            tar.into_inner().unwrap().finish().unwrap();
        }
    }
}

struct Fixture {
    dir: TempDir,
    layout: Option<Layout>,
    encoding: NameEncoding,
}

impl Fixture {
    fn new() -> Fixture {
        Fixture { dir: TempDir::new().unwrap(), layout: None, encoding: NameEncoding::Unknown }
    }

    fn stating(layout: Layout) -> Fixture {
        Fixture { layout: Some(layout), ..Fixture::new() }
    }

    fn read(&self, input: &Path) -> Result<Download> {
        let reading = Reading {
            layout: self.layout,
            encoding: self.encoding,
            handouts: Default::default(),
            scratch: &self.dir.path().join("unpacked"),
            observer: &Unobserved,
        };
        reading.download(input)
    }

    fn read_files(&self, files: &Files, packing: Packing) -> Result<Download> {
        let input = self.dir.path().join("download");
        pack(files, packing, &input);
        self.read(&input)
    }

    /// Reads a zip of empty files.
    fn read_names(&self, names: &[&str]) -> Result<Download> {
        let files = names.iter().map(|name| (name.to_string(), String::new()));
        self.read_files(&files.collect(), Packing::Zip)
    }

    /// Each submission as `name/id: files`.
    #[track_caller]
    fn students(&self, names: &[&str]) -> Vec<String> {
        outline(&self.read_names(names).unwrap())
    }

    #[track_caller]
    fn refusal(&self, names: &[&str]) -> String {
        self.read_names(names).map(|download| outline(&download)).unwrap_err().to_string()
    }
}

fn outline(download: &Download) -> Vec<String> {
    let lines = download.submissions.iter().map(|submission| {
        let id = submission.id.as_deref().unwrap_or("-");
        format!("{}/{id}: {}", submission.name, submission.files.join(" "))
    });
    lines.collect()
}

#[derive(Clone, Debug)]
struct Student {
    name: &'static str,
    id: u32,
    is_late: bool,
    files: BTreeSet<&'static str>,
}

impl Student {
    /// File contents that are unique to this student and file.
    fn content(&self, file: &str) -> String {
        format!("# {} {file}", self.id)
    }

    fn work(&self) -> Files {
        self.files.iter().map(|file| (file.to_string(), self.content(file))).collect()
    }

    /// The prefix of a file's name in a download. `number` is unique to each file of the download.
    fn prefix(&self, layout: Layout, is_flat: bool, number: usize) -> String {
        let Student { name, id, .. } = self;
        match layout {
            Layout::Moodle => {
                let joint = if is_flat { '_' } else { '/' };
                format!("{}_{id}_assignsubmission_file{joint}", name.replace('_', " "))
            }
            Layout::Canvas => {
                let word =
                    name.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != '_', "");
                let late = if self.is_late { "_LATE" } else { "" };
                format!("{word}{late}_{id}_{}_", 700_000 + number)
            }
            Layout::Blackboard => format!("Lab_3_{id}_attempt_2026-10-01-12-30-00_"),
            Layout::Brightspace => {
                let joint = if is_flat { " - " } else { "/" };
                format!("{id}-22222 - {name} - Oct 1, 2026 1230 PM{joint}")
            }
            Layout::Gradescope => format!("submission_9{id}/"),
            Layout::Plain => format!("{id}/"),
        }
    }
}

fn class() -> impl Strategy<Value = Vec<Student>> {
    let names = ["Ann Lee", "佐藤 花子", ". Dot", "O'Neil - Ruiz", "team_1", "de_la_Cruz", "Åsa 2"];
    let files = ["bot.py", "nim_2_3_final.py", "2026001_nim.py", "表.txt", "a - b.txt", "Makefile"];
    let files = prop::collection::btree_set(prop::sample::select(files.to_vec()), 1..4);
    let details = (prop::sample::select(names.to_vec()), any::<bool>(), files);
    prop::collection::btree_map(1000..99_999u32, details, 1..7).prop_map(|by_id| {
        let student = |(id, (name, is_late, files))| Student { name, id, is_late, files };
        by_id.into_iter().map(student).collect()
    })
}

fn download_of(class: &[Student], layout: Layout, is_flat: bool) -> Files {
    let mut files = Files::new();
    for student in class {
        for (file, content) in student.work() {
            files.insert(student.prefix(layout, is_flat, files.len()) + &file, content);
        }
        let Student { name, id, .. } = student;
        if layout == Layout::Blackboard {
            let receipt = format!("Lab_3_{id}_attempt_2026-10-01-12-30-00.txt");
            files.insert(receipt, format!("Name: {name} ({id})\r\nAssignment: Lab_3\r\n"));
        } else if layout == Layout::Gradescope {
            *files.entry("submission_metadata.yml".into()).or_default() += &format!(
                "submission_9{id}:\n  :submitters:\n  - :name: {name:?}\n    :sid: '{id}'\n"
            );
        }
    }
    files
}

proptest! {
    #![proptest_config(ishitori_testing::seeded())]

    #[test]
    fn a_class_comes_back_whole_from_every_layout(
        class in class(),
        layout in prop::sample::select(Layout::VARIANTS),
        packing in prop::sample::select(vec![Packing::Folder, Packing::Zip, Packing::TarGz]),
        wrapping in prop::sample::select(vec!["", "export/", "term 2/lab/"]),
        is_flat: bool,
    ) {
        // In the plain layout, one student's folder is indistinguishable from a wrapping folder.
        prop_assume!(layout != Layout::Plain || class.len() > 1);
        let files = download_of(&class, layout, is_flat).into_iter();
        let files: Files = files.map(|(name, text)| (format!("{wrapping}{name}"), text)).collect();
        let mut desk = Fixture::new();
        let mut read = desk.read_files(&files, packing);
        if layout == Layout::Canvas && let Err(refusal) = &read {
            prop_assert!(refusal.to_string().contains("--from canvas"), "{refusal}");
            desk = Fixture::stating(layout);
            read = desk.read_files(&files, packing);
        }
        let download = read.unwrap();
        prop_assert_eq!(download.layout, layout);

        let mut found = BTreeMap::new();
        for (index, submission) in download.submissions.iter().enumerate() {
            let dir = desk.dir.path().join(format!("unpacked/{index}"));
            let read = |file: &String| (file.clone(), fs::read_to_string(dir.join(file)).unwrap());
            let id = submission.id.as_ref().unwrap_or(&submission.name);
            found.insert(id.clone(), submission.files.iter().map(read).collect::<Files>());
        }
        let expected = class.iter().map(|student| (student.id.to_string(), student.work()));
        prop_assert_eq!(found, expected.collect());
        prop_assert_eq!(download.submissions.len(), class.len());
    }
}

#[test]
fn moodle_has_teams_blind_marking_online_text_and_strays() {
    let teams = Fixture::new()
        .read_names(&[
            "Team 1_7_assignsubmission_file/bot.py",
            "Team 1_7_assignsubmission_onlinetext/onlinetext.html",
            "Default group_assignsubmission_file_/bot.py",
            "solution.py",
        ])
        .unwrap();
    assert_eq!(outline(&teams), ["Default group/-: bot.py", "Team 1/7: bot.py onlinetext.html"]);
    assert_eq!(teams.left_out[0].path, "solution.py");
    let blind =
        ["Participant_8_assignsubmission_file_a.py", "Participant_9_assignsubmission_file_a.py"];
    assert_eq!(Fixture::new().students(&blind), ["Participant 8/8: a.py", "Participant 9/9: a.py"]);
}

#[test]
fn canvas_has_groups_anonymous_grading_and_resent_files() {
    let download = Fixture::new()
        .read_names(&[
            "team_1_1001_2002_bot-3.v2.py",
            "team_2_LATE_1002_2003_bot-0b5c7a52-6f0e-4c1d-9a51-1f2e3d4c5b6a.py",
            "team_3_1003_text.html",
            "佐藤花子_1004_2004_20260004_nim.py",
        ])
        .unwrap();
    let expected = [
        "team_1/1001: bot.v2.py",
        "team_2/1002: bot.py",
        "team_3/1003: text.html",
        "佐藤花子/1004: 20260004_nim.py",
    ];
    assert_eq!(outline(&download), expected);
    assert_eq!(
        download.submissions[0].feedback_file.as_deref(),
        Some("team_1001_2002_feedback.txt")
    );
    let anonymous = ["anon_aB3xZ_20_bot.py", "anon_aB3xZ_21_help.py", "LATE_anon_12345_22_bot.py"];
    assert_eq!(
        Fixture::new().students(&anonymous),
        ["anon_12345/12345: bot.py", "anon_aB3xZ/aB3xZ: bot.py help.py"]
    );
}

#[test]
fn numbered_files_in_canvas_are_not_taken_for_one_that_was_resent() {
    let names = ["ann_11_21_part-1.py", "ann_11_22_part-2.py", "bo_12_23_part-1.py"];
    assert_eq!(Fixture::new().students(&names), ["ann/11: part-1.py part-2.py", "bo/12: part.py"]);
}

#[test]
fn names_that_only_look_like_those_of_canvas_are_never_merged() {
    for names in [
        ["hw_3_1001_bot.py", "hw_3_1002_bot.py"],
        ["cs_101_55_nim.py", "cs_101_56_game.py"],
        ["ann_2026_10_nim.py", "bo_2026_11_nim.py"],
        ["ann_12_31_nim.py", "bo.py"],
    ] {
        assert!(Fixture::new().refusal(&names).contains("`--from plain`"), "{names:?}");
        assert_eq!(Fixture::stating(Layout::Plain).students(&names).len(), 2);
    }
}

#[test]
fn only_the_latest_attempt_counts() {
    let blackboard = [
        "Lab_3_ann_lee_attempt_2026-10-01-12-30-00_bot.py",
        "Lab_3_ann_lee_attempt_2026-10-02-08-00-00_new.py",
        "Lab_3_bo_lee_attempt_2026-10-01-09-00-00.txt",
    ];
    assert_eq!(
        Fixture::new().students(&blackboard),
        ["ann_lee/ann_lee: new.py", "bo_lee/bo_lee: "]
    );
    let brightspace = [
        "11-5 - Ann - Sep 30, 2026 1159 PM - a.py",
        "11-5 - Ann - Oct 1, 2026 1230 AM - b.py",
        "11-6 - Ann - Oct 1, 2026 930 AM - c.py",
        "11-5 - Ann - Oct 1, 2026 1201 PM - d.py",
        "11-5 - Ann - Oct 1, 2026 105 PM - e.py",
        "index.html",
    ];
    let download = Fixture::new().read_names(&brightspace).unwrap();
    assert_eq!(outline(&download), ["Ann/11: e.py"]);
    assert_eq!(download.submissions[0].left_out.len(), 4);
    let foreign = ["11-5 - Ann - 1 okt 2026 1230 - a.py", "11-5 - Ann - 2 okt 2026 1230 - a.py"];
    assert!(Fixture::new().refusal(&foreign).contains("cannot be read"));
}

#[test]
fn gradescope_lists_teams_and_those_without_files() {
    let metadata = "---\nsubmission_1:\n  :submitters:\n  - :name: Ann\n    :sid: '007'\n  \
                    - :name: Bo\n    :sid: 8\n  :created_at: 2026-10-01 12:00:00.0 Z\n\
                    submission_2:\n  :submitters:\n  - :name: Cy\n    :sid:\n    :email: c@x\n";
    let files = [("submission_metadata.yml", metadata), ("submission_1/bot.py", "")];
    let files = files.map(|(name, text)| (name.into(), text.into())).into();
    let download = Fixture::new().read_files(&files, Packing::Zip).unwrap();
    assert_eq!(outline(&download), ["Ann & Bo/007 & 8: bot.py", "Cy/c@x: "]);
}

#[test]
fn a_folder_that_may_be_a_class_or_a_project_is_asked_about() {
    let wrapped = ["hw1/alice.py", "hw1/main.py"];
    assert!(Fixture::new().refusal(&wrapped).contains("`--from plain`"));
    assert_eq!(
        Fixture::stating(Layout::Plain).students(&wrapped),
        ["alice/-: alice.py", "main/-: main.py"]
    );
    let beside_notes = ["hw1/alice.py", "hw1/bo.py", "notes.txt"];
    assert!(Fixture::new().refusal(&beside_notes).contains("`--from plain`"));
    assert_eq!(
        Fixture::stating(Layout::Plain).students(&beside_notes),
        ["alice/-: alice.py", "bo/-: bo.py"]
    );
    assert_eq!(Fixture::new().students(&["ann/nim.py"]), ["ann/-: nim.py"]);
    assert!(Fixture::new().refusal(&["ann/nim.py", "ann/report.pdf"]).contains("--one"));
    assert!(Fixture::new().refusal(&["bot.py", "helper.py"]).contains("--one"));
    assert_eq!(Fixture::new().students(&["ann/bot.py", "ann/help.py"]), ["ann/-: bot.py help.py"]);
    let sections = ["a/Ann_1_assignsubmission_file/x.py", "b/Bo_2_assignsubmission_file/x.py"];
    assert!(Fixture::new().refusal(&sections).contains("one download at a time"));
    assert_eq!(Fixture::new().students(&[sections[0], "notes.txt"]), ["Ann/1: x.py"]);
    assert!(Fixture::stating(Layout::Moodle).refusal(&wrapped).contains("correct --from"));
}

#[test]
fn a_virtual_environment_is_known_by_its_mark() {
    let names = [
        "ann/bot.py",
        "ann/tools/pyvenv.cfg",
        "ann/tools/lib/site.py",
        "bo/bot.py",
        "bo/pyvenv.cfg",
        "bo/Lib/a.py",
        "bo/Lib/b.py",
        "cy/lib/own.py",
    ];
    let files = names.map(|name| (name.into(), String::new())).into();
    for packing in [Packing::Folder, Packing::Zip] {
        let download = Fixture::new().read_files(&files, packing).unwrap();
        assert_eq!(outline(&download), ["ann/-: bot.py", "bo/-: bot.py", "cy/-: lib/own.py"]);
        let left_out = download.submissions[1].left_out.iter().map(|left_out| &left_out.path);
        assert_eq!(Vec::from_iter(left_out), ["Lib/", "pyvenv.cfg"]);
    }
}

#[test]
fn the_backslash_within_a_shift_jis_character_splits_no_path() {
    let zip_dir = TempDir::new().unwrap();
    let input = zip_dir.path().join("in.zip");
    let files = ["QQQQ.py", "bo.py"].map(|name| (name.into(), String::new())).into();
    pack(&files, Packing::Zip, &input);
    let mut bytes = fs::read(&input).unwrap();
    for at in memchr::memmem::find_iter(&bytes.clone(), b"QQQQ") {
        bytes[at..at + 4].copy_from_slice(&encoding_rs::SHIFT_JIS.encode("表子").0);
    }
    fs::write(&input, bytes).unwrap();

    let desk = Fixture { encoding: NameEncoding::named("Shift_JIS").unwrap(), ..Fixture::new() };
    assert_eq!(outline(&desk.read(&input).unwrap()), ["bo/-: bo.py", "表子/-: 表子.py"]);
    let garbled = Fixture::new().read(&input).unwrap();
    assert_eq!(outline(&garbled), ["bo/-: bo.py", "ò\\Äq/-: ò\\Äq.py"]);
}

#[test]
fn inner_archives_are_opened_or_named_with_their_kind() {
    let desk = Fixture::new();
    let class = desk.dir.path().join("class");
    let files =
        [("bo/hw.zip", "Rar!"), ("cy/report.7z", ""), ("di/bot.py", ""), ("di/old.zip", "")];
    pack(&files.map(|(name, text)| (name.into(), text.into())).into(), Packing::Folder, &class);
    let work = Files::from([("hw/bot.py".into(), String::new())]);
    pack(&work, Packing::TarGz, &class.join("ann.tar.gz"));
    pack(&work, Packing::Zip, &class.join("cy/hw.zip"));
    let download = desk.read(&class).unwrap();
    let expected = [
        "ann/-: ann.tar.gz/hw/bot.py",
        "bo/-: hw.zip",
        "cy/-: hw.zip/hw/bot.py",
        "di/-: bot.py old.zip",
    ];
    assert_eq!(outline(&download), expected);
    let [_, bo, cy, di] = &download.submissions[..] else { unreachable!() };
    assert!(bo.bot.as_ref().is_err_and(|fault| fault.detail.contains("its kind is RAR")));
    assert!(cy.bot.is_ok() && cy.remark().unwrap().contains("7-Zip"));
    assert!(di.remark().unwrap().contains("`old.zip` (it is not opened"));
}

#[test]
fn a_tar_has_the_limits_of_a_zip() {
    let desk = Fixture::new();
    let class = desk.dir.path().join("class");
    fs::create_dir(&class).unwrap();
    let many = (0..10_001).map(|number| (format!("{number}.txt"), String::new())).collect();
    pack(&many, Packing::TarGz, &class.join("ann.tgz"));
    let download = desk.read(&class).unwrap();
    let fault = download.submissions[0].bot.as_ref().err().unwrap();
    assert_eq!(fault.detail, "it has more than the limit of 10000 files");
}
