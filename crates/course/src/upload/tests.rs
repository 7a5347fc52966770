//! Tests of filling in sheets in Moodle's and Canvas's formats.

use anyhow::Result;
use ishitori_analysis::course::{FilledSheet, Layout};

use super::{CourseSheet, NewGrade, Recipient, SheetOptions};

struct Graded {
    name: &'static str,
    id: &'static str,
    share: Option<f64>,
}

const ANN: Graded = Graded { name: "Ann OLee", id: "7", share: Some(0.875) };
const BO: Graded = Graded { name: "Bo Kim", id: "8", share: Some(1.0) };

const OVERWRITING: SheetOptions =
    SheetOptions { column: None, assignment_title: None, encoding: None, overwrites: true };
/// The columns that Moodle needs, and those that the referee reads.
const MOODLE: &str = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n";

fn fill(
    sheet: &str,
    layout: Layout,
    choice: SheetOptions,
    class: &[Graded],
) -> Result<(String, FilledSheet)> {
    let recipients = class.iter().map(|each| Recipient { name: each.name, id: Some(each.id) });
    let sheet = CourseSheet::parse("s.csv".as_ref(), sheet.as_bytes(), choice)?;
    let matching = sheet.match_with(layout, &Vec::from_iter(recipients))?;
    let (bytes, account) = matching.fill(&Vec::from_iter(
        class.iter().map(|each| NewGrade { share: each.share, uploaded: &[0.5] }),
    ));
    Ok((String::from_utf8(bytes)?, account))
}

fn fill_moodle(sheet: &str, class: &[Graded]) -> Result<(String, FilledSheet)> {
    fill(sheet, Layout::Moodle, OVERWRITING, class)
}

#[test]
fn a_worksheet_in_another_language_changes_in_its_grades_alone() {
    let sheet = "\u{feff}\"Kennung\";Name;Nummer;Bewertung;Bestwertung;Geändert;Kommentar\r\n\
                 Teilnehmer/in7;Ann O'Lee;0042;GRADE;20,00;-;\"=1;\n2\"\r\n\
                 \r\n\
                 Teilnehmer/in9;\"Cy Diaz\";0043;3,50;20,00;5. Oktober 2026, 09:15;\r\n";
    let (filled, account) = fill_moodle(&sheet.replace("GRADE", "1,00"), &[ANN, BO]).unwrap();
    assert_eq!(filled, sheet.replace("GRADE", "17,50"));
    assert_eq!(account.only_in_sheet, ["Cy Diaz (9)"]);
    assert_eq!(account.only_in_download, ["Bo Kim (8)"]);
    assert_eq!(account.replaced, ["Ann O'Lee (7) had 1,00"]);
}

#[test]
fn an_excluded_student_who_has_no_row_need_not_be_entered_by_hand() {
    let sheet = format!("{MOODLE}Participant 7,Ann OLee,,10.00,-\n");
    let (_, account) = fill_moodle(&sheet, &[ANN, Graded { share: None, ..BO }]).unwrap();
    assert_eq!((account.filled, account.only_in_download), (1, vec![]));
}

#[test]
fn a_team_is_never_taken_for_the_student_with_its_number() {
    let sheet = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n\
                 Participant 1,Ann,Team 2,A,10.00\n\
                 Participant 2,Bo,Team_1,B,10.00\n\
                 Participant 3,Cy,Team_1,B,10.00";
    let teams = [
        Graded { name: "Team 1", id: "1", share: Some(1.0) },
        Graded { name: "Team 2", id: "2", share: Some(0.5) },
    ];
    let (filled, _) = fill_moodle(sheet, &teams).unwrap();
    assert_eq!(filled, sheet.replace(",A,", ",5.00,").replace(",B,", ",10.00,"));
    let refusal = fill_moodle(&sheet.replace("Team", "Squad"), &teams).unwrap_err();
    assert!(refusal.to_string().starts_with("none of the students"));
}

#[test]
fn blind_marking_is_matched_by_number() {
    let sheet =
        "Identifier,Status,Grade,Maximum grade,Last modified (grade)\nParticipant 7,Submitted,,8\n";
    let (filled, _) = fill_moodle(sheet, &[Graded { name: "Participant 7", ..ANN }]).unwrap();
    assert_eq!(filled, sheet.replace(",,", ",7.00,"));
}

#[test]
fn canvas_needs_to_know_the_column_and_keeps_the_excused() {
    let sheet = "Student,ID,SIS User ID,Section,Lab 2 (11),Lab 3 (12),Current Score\n\
                 ,,,,,Manual Posting,\n    \
                 Points Possible,,,,5.00,\"1,000.00\",(read only)\n\
                 \"Lee, Ann\",7,007,A,4.00,,80\n\
                 \"Kim, Bo\",8,008,A,,EX,\n";
    let fill = |choice| fill(sheet, Layout::Canvas, choice, &[ANN, BO]);
    assert!(fill(OVERWRITING).unwrap_err().to_string().contains("--column"));
    for choice in [
        SheetOptions { column: None, assignment_title: Some("lab 3"), ..OVERWRITING },
        SheetOptions { column: Some("Lab 3 (12)"), assignment_title: Some("Lab 2"), ..OVERWRITING },
    ] {
        let (filled, account) = fill(choice).unwrap();
        assert_eq!(filled, sheet.replace("4.00,,80", "4.00,875.00,80"));
        assert_eq!(account.excused, ["Kim, Bo (8)"]);
    }
}

#[test]
fn what_could_give_wrong_grades_is_refused() {
    for (rows, words) in [
        ("Participant 7,Ann OLee,,\"Poor\nGood\"", "in points"),
        ("Participant 7,Ann OLee,,10\nParticipant 8,Bo,,20", "line 3 has another highest grade"),
        ("Participant 7,Ann OLee,,10\n\nTotal,,,", "line 4 has `Total`"),
        ("Participant 7,Someone Else,,10", "none of the students"),
    ] {
        let refusal = fill_moodle(&format!("{MOODLE}{rows}"), &[ANN]).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    let canvas = "Student,ID,Section,Lab (1)\nPoints Possible,,,5\nZed,7,";
    assert!(fill_moodle(canvas, &[ANN]).unwrap_err().to_string().contains("same course"));
}

#[test]
fn blind_marking_needs_no_space_before_the_number() {
    let sheet = "ID,Status,Bewertung,Bestwertung,Geändert\nTeilnehmer/in7,Ja,A,8,-\nTeilnehmer/in8,Ja,B,8,-\n";
    let class = [Graded { name: "Teilnehmerin 7", ..ANN }, Graded { name: "Teilnehmerin 8", ..BO }];
    let (filled, _) =
        fill_moodle(&sheet.replace(",A,", ",,").replace(",B,", ",,"), &class).unwrap();
    assert_eq!(filled, sheet.replace(",A,", ",7.00,").replace(",B,", ",8.00,"));
}

#[test]
fn teams_with_like_names_never_share_a_grade() {
    let sheet = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n\
                 Participant 1,Al,Team 1.1,A,8\n\
                 Participant 2,Bo,Team 11,,8\n\
                 Participant 3,Cy,Cy & Di,B,8\n\
                 Participant 4,Ed,🐍,C,8\n";
    let teams = [
        Graded { name: "Team 1.1", id: "7", share: Some(1.0) },
        Graded { name: "Cy amp; Di", id: "8", share: Some(0.5) },
        Graded { name: "🐍", id: "9", share: Some(0.25) },
    ];
    let (filled, _) = fill_moodle(sheet, &teams).unwrap();
    let grades = sheet.replace(",A,", ",8.00,").replace(",B,", ",4.00,").replace(",C,", ",2.00,");
    assert_eq!(filled, grades);
    let team = [Graded { name: "Team 11", ..ANN }];
    let refusal = fill_moodle(&sheet.replace("1.1", "1/1"), &team).unwrap_err();
    assert!(refusal.to_string().contains("`Team 1/1` and `Team 11` have one name"));
}

#[test]
fn an_id_that_a_spreadsheet_has_spoilt_is_named() {
    for id in ["7.0", "1.23E+15"] {
        let sheet = format!("Student,ID,Section,Lab (1)\nPoints Possible,,,5\nBo,8,\nAnn,{id},");
        let refusal = fill(&sheet, Layout::Canvas, OVERWRITING, &[ANN, BO]);
        assert!(refusal.unwrap_err().to_string().contains(&format!("line 4 has the ID `{id}`")));
    }
}

#[test]
fn every_byte_outside_the_grades_stays() {
    for rows in [
        "\"Lee, \"\"Ann\"\"\",\"7\",=\"007\",\"4,5\",OLD,\"\"\r\n",
        "\"Lee\nAnn\",7,,\"4,5\",OLD",
        "Åsa,7, 007 ,\"4,5\",OLD\n\n",
    ] {
        let sheet = format!("Student,ID,Section,A (1),B (2),C\nPoints Possible,,,5,20\n{rows}");
        let choice = SheetOptions { column: Some("B"), assignment_title: None, ..OVERWRITING };
        for old in ["", "\"1,5\"", "3"] {
            let (filled, _) =
                fill(&sheet.replace("OLD", old), Layout::Canvas, choice, &[ANN]).unwrap();
            assert_eq!(filled, sheet.replace("OLD", "\"17,50\""));
        }
    }
    let short = "Student;ID;Section;A (1)\nPoints Possible;;;8\nAnn;7";
    let (filled, _) = fill(short, Layout::Canvas, OVERWRITING, &[ANN]).unwrap();
    assert_eq!(filled, format!("{short};;7.00"));
}

#[test]
fn a_grade_that_the_referee_did_not_write_is_kept() {
    let sheet = format!(
        "{MOODLE}Participant 7,Ann OLee,13.00,20.000,-\nParticipant 8,Bo Kim,OURS,20.000,-\n"
    );
    let (filled, account) =
        fill(&sheet.replace("OURS", "10.000"), Layout::Moodle, SheetOptions::default(), &[ANN, BO])
            .unwrap();
    assert_eq!(filled, sheet.replace("OURS", "20.00"));
    assert_eq!(account.kept, ["Ann OLee (7) keeps 13.00, in place of 17.50"]);
    assert_eq!(account.replaced, ["Bo Kim (8) had 10.000"]);
}

#[test]
fn moodle_takes_its_columns_in_any_order_and_skips_a_locked_row() {
    let sheet = "Grade can be changed,Maximum Grade,Last modified (grade),Full name,Grade,Identifier\n\
                 Yes,20,-,Ann OLee,NEW,Participant 7\nNo,20,-,Bo Kim,,Participant 8\n";
    let (filled, account) =
        fill_moodle(&format!("sep=,\r\n{}", sheet.replace("NEW", "")), &[ANN, BO]).unwrap();
    assert_eq!(filled, sheet.replace("NEW", "17.50"));
    assert_eq!(account.locked, ["Bo Kim (8)"]);
}

#[test]
fn a_sheet_that_the_course_would_reject_is_refused_with_the_cause() {
    let rows = "Participant 7,Ann OLee,,20,-\n";
    for (sheet, words) in [
        (format!("Lab 3\n\n{MOODLE}{rows}"), "titles are in line 3"),
        (format!("Noten,,,\nID,Name,Note,Bestnote,Geändert\n{rows}"), "titles are in line 2"),
        (
            format!("{}{rows}", MOODLE.replace("Last modified", "Changed")),
            "no column `Last modified (grade)`",
        ),
        (format!("{}{rows}", MOODLE.replace(",Grade", ",Points")), "no column `Grade`"),
        (format!("{}{rows}", MOODLE.replace("Identifier", "Who")), "no column `Identifier`"),
        ("ID,Name,Note,Bestnote\nPerson 7,Ann OLee,,20\n".into(), "last modified"),
        ("Grades\nStudent,ID,Section,A (1)\nPoints Possible,,,5".into(), "titles are in line 2"),
        ("ID,Student,Section,A (1)\n,Points Possible,,5".into(), "another order"),
        ("Student,ID,A (1),Section\nPoints Possible,,5,".into(), "another order"),
        ("Student,ID,A (1)\nPoints Possible,,5".into(), "no column `Section`"),
        (
            "Student,ID,Section,A (1)\nPoints Possible,,,1.000".into(),
            "may or may not have decimals",
        ),
    ] {
        let refusal = fill_moodle(&sheet, &[ANN]).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn canvas_gets_no_grade_in_a_total_or_in_another_assignment() {
    let sheet = "Student,ID,Section,Lab 2 (411),Current Score (2026)\n\
                 Points Possible,,,8.00,(read only)\nAnn,7,A,NEW,\n";
    let fill = |assignment_title| {
        fill(
            &sheet.replace("NEW", ""),
            Layout::Canvas,
            SheetOptions { assignment_title, ..OVERWRITING },
            &[ANN],
        )
    };
    for title in [None, Some("lab 2")] {
        assert_eq!(fill(title).unwrap().0, sheet.replace("NEW", "7.00"));
    }
    assert!(fill(Some("Lab 3")).unwrap_err().to_string().contains("--column \"Lab 2 (411)\""));
}
