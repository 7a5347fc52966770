//! The record line of a game. There are millions, so lines in the referee's own layout are written
//! and parsed without a JSON library.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow};
use ishitori_analysis::asking::FaultKind;
use ishitori_analysis::games::{FINISHED, GameLog, Score};
use ishitori_analysis::plan::{Event, Seating};
use ishitori_analysis::text::quoted;
use ishitori_analysis::variants::PositionData;
use ishitori_analysis::variants::json::{Cursor, write_number, write_position};
use ishitori_core::{Move, Position, Seat};
use serde::Deserialize;
use serde_json::Value;

/// A game line parsed as general JSON, with any key order or spacing.
#[derive(Deserialize)]
pub struct GameLine<'a> {
    #[serde(borrow, rename = "type")]
    pub kind: Cow<'a, str>,
    #[serde(borrow)]
    pub event: Cow<'a, str>,
    #[serde(borrow)]
    pub first: Cow<'a, str>,
    #[serde(borrow)]
    pub second: Cow<'a, str>,
    pub number: u64,
    opening: PositionData,
    moves: Vec<[u32; 2]>,
    #[serde(borrow)]
    winner: Cow<'a, str>,
    #[serde(borrow)]
    end: Cow<'a, str>,
}

impl GameLine<'_> {
    /// Converts the line to a log, which still has to be verified.
    pub fn into_log(self) -> Result<GameLog> {
        let GameLine { first, second, number, opening, moves, winner, end, .. } = self;
        let forfeit = (end != FINISHED).then(|| end.parse()).transpose();
        let forfeit = forfeit.map_err(|_| anyhow!("{} is no end of a game", quoted(&end)))?;
        let names = [first, second];
        let seat = Seat::BOTH.into_iter().find(|seat| names[seat.index()] == winner);
        Ok(GameLog {
            number,
            opening,
            moves: moves.into_iter().map(|[heap, take]| Move { heap, take }).collect(),
            score: Score { forfeit, ..Score::default() },
            winner: seat.context("its winner is neither of its players")?,
        })
    }
}

/// The referee's exact layout of one seating's game lines, with the names escaped in advance.
pub struct GameLayout {
    /// A line's text up to the game's number.
    start: String,
    /// For each seat, what follows the moves if it has won.
    won_by: [String; 2],
}

impl GameLayout {
    pub fn new(event: &Event, seating: Seating) -> GameLayout {
        let name = Value::from(&*event.name);
        let [first, second] = event.names(seating).map(Value::from);
        GameLayout {
            start: format!(
                r#"{{"type":"game","event":{name},"first":{first},"second":{second},"number":"#
            ),
            won_by: [first, second].map(|winner| format!(r#"],"winner":{winner},"end":""#)),
        }
    }

    #[inline]
    pub fn write(
        &self,
        out: &mut Vec<u8>,
        number: u64,
        opening: &impl Position,
        moves: &[Move],
        winner: Seat,
        forfeit: Option<FaultKind>,
    ) {
        out.extend_from_slice(self.start.as_bytes());
        write_number(out, number);
        out.extend_from_slice(b",\"opening\":{");
        write_position(out, opening);
        out.extend_from_slice(b"},\"moves\":[");
        for &Move { heap, take } in moves {
            if heap < 10 && take < 10 {
                out.extend_from_slice(&[
                    b'[',
                    b'0' + heap as u8,
                    b',',
                    b'0' + take as u8,
                    b']',
                    b',',
                ]);
                continue;
            }
            out.push(b'[');
            write_number(out, heap);
            out.push(b',');
            write_number(out, take);
            out.extend_from_slice(b"],");
        }
        // The last move has no comma after it.
        out.truncate(out.len() - usize::from(!moves.is_empty()));
        out.extend_from_slice(self.won_by[winner.index()].as_bytes());
        out.extend_from_slice(forfeit.map_or(FINISHED, Into::into).as_bytes());
        out.extend_from_slice(b"\"}\n");
    }

    /// The fast path for a line that [`write`](Self::write) produced for a game without a forfeit.
    /// Parses the start of `text` into `log` as [`GameLine::into_log`] would, reusing its memory,
    /// and returns the line's length. `None` for any other line.
    pub fn read(&self, text: &[u8], log: &mut GameLog) -> Option<usize> {
        let mut cursor = Cursor(text);
        log.number = cursor.after(&self.start)?.number()?;
        cursor.after(r#","opening":{"#)?.position(&mut log.opening)?;
        cursor.after(r#"},"moves":["#)?;
        log.moves.clear();
        while log.moves.is_empty() || cursor.after(",").is_some() {
            let heap = cursor.after("[")?.number()?;
            let take = cursor.after(",")?.number()?;
            log.moves.push(Move { heap, take });
            cursor.after("]")?;
        }
        let mut seats = Seat::BOTH.into_iter();
        log.winner = seats.find(|seat| cursor.after(&self.won_by[seat.index()]).is_some())?;
        log.score.forfeit = None;
        let Cursor(rest) = cursor.after(FINISHED)?.after("\"}\n")?;
        Some(text.len() - rest.len())
    }
}

#[cfg(test)]
mod tests {
    use ishitori_core::Game;
    use ishitori_testing::{RECORD_V1, damaged, seeded};
    use proptest::prelude::*;

    use super::*;
    use crate::record::Reader;
    use ishitori_analysis::variants::with_game;

    /// Whether the fast path parses the line. If so, asserts that the JSON parser agrees.
    fn is_read_alike(event: &Event, seating: Seating, line: &[u8]) -> bool {
        let opening = with_game!(&event.rules, |game| PositionData::of(&game.start()));
        let (moves, score) = Default::default();
        let mut log = GameLog { number: 0, opening, moves, score, winner: Seat::First };
        let Some(length) = GameLayout::new(event, seating).read(line, &mut log) else {
            return false;
        };
        let parsed: GameLine = serde_json::from_slice(line).unwrap();
        assert_eq!((length, [&*parsed.first, &*parsed.second]), (line.len(), event.names(seating)));
        assert_eq!(log, parsed.into_log().unwrap());
        true
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 500, ..seeded() })]

        #[test]
        fn our_layout_is_a_special_case_of_json(bytes in damaged(RECORD_V1)) {
            let plan = Reader::begin("r.jsonl", RECORD_V1).unwrap().unwrap().plan;
            let mut read = 0;
            for line in bytes.split_inclusive(|&byte| byte == b'\n') {
                for event in &plan.events {
                    let fits = |&seating: &_| is_read_alike(event, seating, line);
                    read += event.seatings().filter(fits).count();
                }
            }
            prop_assert!(read > 0);
        }
    }
}
