//! The web pages, in Chromium and in Firefox. The tests themselves are in `tests/browser`.

use crate::support::*;

fn passes(file: &str, browser: &str) {
    let tests = repo("crates/referee/tests/browser").join(format!("{file}.py"));
    Folder::new().shell(&format!("TEST_BROWSER={browser} python3 -B '{}'", tests.display())).ok();
}

/// Makes a test of each file, in a module that is named after the browser.
macro_rules! in_browser {
    ($browser:ident: $($file:ident),*) => {
        mod $browser {
            $(
                #[test]
                #[ignore = "needs that browser, and the packages that .ci/run installs"]
                fn $file() {
                    super::passes(stringify!($file), stringify!($browser));
                }
            )*
        }
    };
}

in_browser!(chromium: accessibility, board, editor, games, handout, keyboard, paper, points, screens, tournament);
// Playwright cannot print in Debian's Firefox.
in_browser!(firefox: accessibility, board, editor, games, handout, keyboard, points, screens, tournament);
