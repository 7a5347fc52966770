//! Reading a game's line that is laid out exactly as we write it, several times faster than
//! a JSON parser can. Any other line is left to that parser.

use ishitori_core::Move;

use super::lines::GameLine;
use crate::variants::json::Cursor;

pub fn read(line: &str) -> Option<GameLine<'_>> {
    let mut cursor = Cursor(line);
    let event = cursor.after(r#"{"type":"game","event":""#)?.plain_text()?.into();
    let first = cursor.after(r#"","first":""#)?.plain_text()?.into();
    let second = cursor.after(r#"","second":""#)?.plain_text()?.into();
    let number = cursor.after(r#"","number":"#)?.number()?;
    let opening = cursor.after(r#","opening":{"#)?.position()?;
    cursor.after(r#"},"moves":["#)?;
    let mut moves = Vec::with_capacity(cursor.0.len() / 6);
    while if moves.is_empty() { cursor.after("[") } else { cursor.after(",[") }.is_some() {
        moves.push(Move { heap: cursor.number()?, take: cursor.after(",")?.number()? });
        cursor.after("]")?;
    }
    let winner = cursor.after(r#"],"winner":""#)?.plain_text()?.into();
    let end = cursor.after(r#"","end":""#)?.plain_text()?.into();
    (cursor.0 == r#""}"#).then_some(GameLine {
        kind: "game".into(),
        event,
        first,
        second,
        number,
        opening,
        moves,
        winner,
        end,
    })
}

#[cfg(test)]
mod tests {
    use ishitori_testing::{RECORD_V1, damaged, seeded};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 500, ..seeded() })]

        #[test]
        fn it_agrees_with_the_json_parser(bytes in damaged(RECORD_V1)) {
            let text = String::from_utf8_lossy(&bytes);
            let read: Vec<_> = text.lines().filter_map(|line| Some((read(line)?, serde_json::from_str(line).ok()))).collect();
            prop_assert!(!read.is_empty() && read.into_iter().all(|(plain, parsed)| Some(plain) == parsed));
        }
    }
}
