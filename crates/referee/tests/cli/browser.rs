//! The web pages, in Chromium. The tests themselves are in `tests/browser`.

use crate::support::*;

fn passes(file: &str) {
    let tests = repo("crates/referee/tests/browser").join(file);
    Folder::new().shell(&format!("python3 -B '{}'", tests.display())).ok();
}

#[test]
#[ignore = "needs Chromium, and Playwright for Python"]
fn games_can_be_stepped_through() {
    passes("games.py");
}

#[test]
#[ignore = "needs Chromium, and Playwright for Python"]
fn the_map_explains_and_the_board_plays() {
    passes("board.py");
}

#[test]
#[ignore = "needs Chromium, and Playwright for Python"]
fn a_tournament_leads_with_its_winners_and_can_be_searched() {
    passes("tournament.py");
}

#[test]
#[ignore = "needs Chromium, and Playwright for Python"]
fn the_keyboard_is_enough() {
    passes("keyboard.py");
}

#[test]
#[ignore = "needs Chromium, and Playwright for Python"]
fn every_page_fits_every_screen() {
    passes("screens.py");
}

#[test]
#[ignore = "needs Chromium, Playwright for Python, and Poppler's tools"]
fn paper_loses_nothing() {
    passes("paper.py");
}

#[test]
#[ignore = "needs Chromium, Playwright for Python, Node, and axe-core on NODE_PATH"]
fn axe_finds_nothing() {
    passes("accessibility.py");
}

#[test]
#[ignore = "needs Chromium, Playwright for Python, Node, and pyodide and axe-core on NODE_PATH"]
fn the_handout_gives_the_points_that_grade_does() {
    passes("handout.py");
}
