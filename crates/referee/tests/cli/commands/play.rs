//! `referee play`.

use crate::support::*;

#[test]
fn a_person_who_knows_the_slip_beats_the_heuristic() {
    let input = "n\nA\n1\nｃ１\ntake 1 from C\nc2\n";
    Folder::new().feed("play --heaps 1,4,7", input).ok().prints(&[
        "C 7 ● ● ● ● ● ● ●",
        "pattern takes 3 from C.",
        "You take 1 from A.",
        "You take 1 from C.",
        "You win!",
        "turned at move 1: at 1-4-7, pattern took 3 from C, where 2 from C would have won",
    ]);
}

#[test]
fn bad_answers_are_explained_and_asked_again() {
    let input = b"maybe\ny\nz\na\nb\nlots\n-1\n0\n99999999999\n\xff\n3\n2\n";
    Folder::new().feed("play --heaps 0,3,0", input).ok().prints(&[
        "Answer y",
        "There is no heap `Z`",
        "Heap A is empty",
        "`lots` is not a number",
        "`-1` is not a number",
        "at least one stone",
        "holds only 3 stones",
        "would leave no stone",
        "You win! The game never turned",
    ]);
}

#[test]
fn hint_undo_and_quit() {
    Folder::new().feed("play --game parity", "y\nundo\n4\nundo\nhint\nQUIT\n").ok().prints(&[
        "no move to undo",
        "mod6 takes",
        "taken back. left 27",
        "Hint: take 2.",
        "Goodbye.",
    ]);
}

#[test]
fn the_end_of_input_leaves_cleanly() {
    for input in ["", "y", "y\na\n"] {
        assert_eq!(Folder::new().feed("play", input).ok().prints(&["Goodbye."]).err, "");
    }
}

#[test]
fn any_bot_plays_and_may_forfeit() {
    let folder = Folder::with_program();
    folder.feed("play './program parity'", "n\n").ok().prints(&["parity 27", "program takes 1."]);
    folder
        .feed("play './program exit'", "n\n")
        .ok()
        .prints(&["forfeits: it exited with status 3", "You win!"]);
}
