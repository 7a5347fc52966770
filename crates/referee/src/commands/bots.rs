//! `referee bots`.

use anyhow::Result;
use ishitori_analysis::text::wrap;
use ishitori_render::heading;
use ishitori_strategies::Builtin;
use serde_json::json;

use super::flags::TableOrJson;
use crate::terminal::output;

/// List the built-in bots, and the rules that each plays
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  referee bots\n  referee bots --format json")]
pub struct Args {
    /// How to write the list
    #[arg(long, default_value = "table", ignore_case = true)]
    format: TableOrJson,
}

pub fn run(args: &Args) -> Result<()> {
    if args.format == TableOrJson::Json {
        let entry = |bot: &Builtin| {
            let (name, plays, moves) = (bot.name(), bot.rules_played(), bot.summary());
            json!({"name": name, "plays": plays, "moves": moves})
        };
        return output::json_list("bots", Builtin::ALL.iter().map(entry));
    }
    let section = |bots: &[Builtin]| {
        let lines = bots.iter().map(|bot| wrap(&format!("  {:18}", bot.name()), bot.summary()));
        heading(&format!("For {}:", bots[0].rules_played())) + &lines.collect::<String>()
    };
    let sections = Builtin::ALL.chunk_by(|a, b| a.rules_played() == b.rules_played()).map(section);
    output::print(&sections.collect::<Vec<_>>().join("\n"))
}
