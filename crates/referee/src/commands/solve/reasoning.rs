//! Why a position is won or lost.

use ishitori_core::{Game, Holding, Nim, Parity, Position, Rules, Value};

use crate::text::grid::Grid;
use crate::text::page::Page;
use crate::text::stones::{self, NimSum};

pub fn page<G: Game>(game: &G, position: &G::Position) -> Page {
    let verdict = match (game.is_over(position), game.value(position)) {
        (false, Value::Win) => "the player to move wins",
        (false, Value::Loss) => "the player to move loses, whatever they take",
        (true, Value::Win) => "the game is over, and the player who moved last has lost",
        (true, Value::Loss) => "the game is over, and the player who moved last has won",
    };
    let mut page = Page::default();
    // A finished position may have been given without a start, and ours is then made up.
    if !game.is_over(position) {
        page.heading(game.rules().to_string());
    }
    page.paragraph(format!("At {}, {verdict}.", stones::position(position)));

    let line = |mv| {
        format!(
            "take {}, leaving {}\n",
            stones::one_move(position, mv),
            stones::after(game, position, mv)
        )
    };
    let winning: String = game.winning_moves(position).map(line).collect();
    if !winning.is_empty() {
        page.paragraph("The winning moves:").verbatim(winning);
    }

    page.paragraph(stones::theory(&game.rules()));
    match game.rules() {
        Rules::Nim(nim) => nim_sum(&mut page, &nim, position.heaps()),
        Rules::Parity(parity) => remainder(&mut page, &parity, position),
    }
    page
}

fn nim_sum(page: &mut Page, game: &Nim, heaps: &[u32]) {
    let NimSum { reduced, sum, endgame } = NimSum::of(game, heaps);
    let width = reduced.iter().max().map_or(1, |&largest| largest.max(1).ilog2() as usize + 1);
    let modulus = game.max_take().map(|most| format!("mod {}", most + 1));
    let row = |name: String, held: String, counted: u32| {
        let figures = match modulus {
            Some(_) => vec![held, counted.to_string()],
            None => vec![counted.to_string()],
        };
        [vec![name], figures, vec![format!("{counted:0width$b}")]].concat()
    };
    let rows = (0..)
        .zip(heaps)
        .zip(&reduced)
        .map(|((heap, held), &counted)| row(stones::heap_name(heap), held.to_string(), counted));
    let grid =
        Grid::default().text(["heap"]).figures(["stones"]).figures(&modulus).figures(["binary"]);
    page.table(grid.rows(rows).rows([row("XOR".into(), String::new(), sum)]));
    if endgame {
        page.paragraph(format!(
            "Here none is above 1, and the number of ones is {}.",
            Holding::of(sum)
        ));
    }
}

fn remainder(page: &mut Page, game: &Parity, position: &impl Position) {
    let (left, period) = (position.heaps()[0], game.period());
    let holding = Holding::of(position.holdings().unwrap_or_default()[0]);
    page.paragraph(format!(
        "Here {left} mod {period} is {}, and the player to move holds an {holding} number.",
        left % period
    ));
}
