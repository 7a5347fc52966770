//! `referee play`.

use anyhow::Result;
use ishitori_analysis::variants::with_game;
use ishitori_core::Game;
use ishitori_runner::player::{Player, first_played, require_started};
use ishitori_runner::resolve;
use ishitori_strategies::Builtin;

use super::flags::{self, LimitFlags, RuleFlags};
use super::subjects::BotFlags;
use crate::config::Setting;
use crate::config::values::{self, fresh_seed};
use crate::terminal::{self, human_game};

/// The default opponent is the first of these that plays the rules, or else `perfect`.
const USUAL: [Builtin; 2] = [Builtin::Pattern, Builtin::Mod6];

/// Play against a bot yourself
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee play
  referee play perfect --heaps 1,3,5,7
  referee play mine.py --game parity")]
pub struct Args {
    /// Your opponent: a source file, a folder, a built-in, a library, or a command line in quotes
    /// [default: pattern, else mod6, else perfect]
    bot: Option<String>,
    #[command(flatten)]
    setup: BotFlags,
    /// Begin at this position: 1,4,6, or STONES,MINE,THEIRS, or 8,even
    #[arg(long)]
    position: Option<String>,
    /// The seed of the bot's randomness [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let choice = args.limits.with_rules(&args.rules);
    let given =
        args.position.as_ref().map(|text| choice.game_at(&Setting::flag("--position", text)));
    let (game, opening) = given.transpose()?.unzip();
    let games = game.map_or_else(|| choice.games(), |game| Ok(vec![game]))?;
    let seed = flags::parse("--seed", &args.seed, values::seed)?.unwrap_or_else(fresh_seed);
    let usual =
        USUAL.into_iter().find(|&bot| bot.plays(&games[0].rules)).unwrap_or(Builtin::Perfect);
    let entrant = args.setup.entrant(args.bot.as_deref().unwrap_or(usual.name()))?;
    let mut bots = args.setup.settle(vec![entrant], Vec::new(), &[])?;
    choice.confine(&mut bots)?;
    let bot = bots.remove(0);
    let entrant = resolve::resolve(&bot.seeded(seed), &terminal::context(1))?;
    let (settings, startup) = first_played(&games, |settings| {
        with_game!(&settings.rules, |game| {
            let start = opening
                .as_ref()
                .map_or(Ok(game.start()), |opening| game.position(&opening.numbers()))?;
            Player::open(game, &entrant, settings)?
                .try_map(|player| human_game::play(game, start, &bot.name, player, seed))
        })
    })?;
    require_started(startup, &bot, settings)
}
