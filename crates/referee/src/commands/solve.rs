//! `referee solve`.

use anyhow::Result;
use ishitori_analysis::positions::Solution;
use ishitori_analysis::variants::{Shorthand, Variant, with_game};
use ishitori_core::Game;
use ishitori_render::formats::json::Large;
use ishitori_render::{OutputFormat, solution};

use super::flags::{RuleFlags, TableOrJson};
use crate::config::Setting;
use crate::config::rules::{self, too_many_positions};
use crate::terminal::output;

/// Tell who wins a position, by which moves, and why
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee solve 1,4,7
  referee solve 8,even
  referee solve --table
  referee solve 21 --takes 1,3,4 --last-stone wins
  referee solve --stones 15 --max-take 3 --winner odd --table")]
pub struct Args {
    /// The heaps, like 1,4,6; in the parity game, STONES,MINE,THEIRS or 8,even [default: the start]
    #[arg(value_name = "POSITION", conflicts_with_all = ["position", "table"])]
    words: Vec<String>,
    /// The same, as a flag
    #[arg(long)]
    position: Option<String>,
    /// Solve the whole game
    #[arg(long, conflicts_with = "position")]
    table: bool,
    /// How to write the answer
    #[arg(long, default_value = "table", ignore_case = true)]
    format: TableOrJson,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let (settings, given) = (
        args.rules.settings(),
        args.position
            .as_ref()
            .map(|text| Setting::flag("--position", text))
            .or((!args.words.is_empty()).then(|| Setting::flag("POSITION", &args.words.join(" ")))),
    );
    let rules = given
        .as_ref()
        .map_or_else(|| rules::resolve(&settings), |given| rules::around(&settings, given))?;
    if args.table {
        let document = solution::of_game(&rules).map_err(too_many_positions)?;
        return match args.format {
            TableOrJson::Table => output::document(document, OutputFormat::Text),
            TableOrJson::Json => output::large_json(Large::Solutions(&rules)),
        };
    }
    with_game!(&rules, |game| {
        let short = given.as_ref().and_then(rules::shorthand).map(|(_, short)| short);
        let position = given.map_or(Ok(game.start()), |given| rules::position(game, &given))?;
        match args.format {
            TableOrJson::Table => output::document(
                solution::of_position(game, &position, short.as_ref()),
                OutputFormat::Text,
            ),
            TableOrJson::Json => {
                print_json(game, &position, short, |key| settings.get(key).is_some())
            }
        }
    })
}

/// Prints the solution as JSON. A position in shorthand, such as `8,even`, is printed in shorthand,
/// and the rules' start is then null unless the user gave it.
fn print_json<G: Variant>(
    game: &G,
    position: &G::Position,
    short: Option<Shorthand>,
    is_given: impl Fn(&str) -> bool,
) -> Result<()> {
    let Some(short) = short else { return output::json(&Solution::of(game, position)) };
    let mut solution = serde_json::to_value(Solution::of(game, position))?;
    solution["position"] = short.json;
    if !is_given(G::INFO.start_key) {
        solution["rules"][G::INFO.start_key].take();
    }
    output::json(&solution)
}
