//! `referee duel`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use ishitori_analysis::plan::{BotSpec, GameSettings};
use ishitori_analysis::report::DuelEnd;
use ishitori_analysis::stats::sequential::{SequentialTest, Verdict};
use ishitori_render::{OutputFormat, duel};
use ishitori_runner::sys::signals::Interrupted;
use ishitori_tournament::duel::DuelSettings;

use super::flags::{self, LimitFlags, RuleFlags, TableOrJson};
use super::subjects::BotFlags;
use crate::config::bots::entrants::DraftBot;
use crate::config::values::{self, fresh_seed};
use crate::config::{Settings, USUAL_FILE, is_tournament_file, states_openings, with_openings};
use crate::exit_status::ExitStatus;
use crate::terminal::{self, output};

/// Play two bots against each other until it is known which is stronger
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee duel old.py new.py
  referee duel new.py old.py --strict --margin 0.02
  referee duel tournament.toml deep quick")]
pub struct Args {
    /// The two bots, each as [NAME=]BOT or by its name in a tournament file, which may stand
    /// beside them
    #[arg(required = true, num_args = 1..=3, value_name = "A B")]
    bots: Vec<String>,
    /// The tournament file [default: ./tournament.toml, for a name that is nothing else]
    #[arg(long)]
    file: Option<PathBuf>,
    #[command(flatten)]
    setup: BotFlags,
    /// Where games begin [default: start, and random if the bots are even there]
    #[arg(long, value_name = "start|all|random")]
    openings: Option<String>,
    /// Begin at this position; repeat it for a list
    #[arg(long, value_name = "POSITION", conflicts_with = "openings")]
    opening: Vec<String>,
    /// How sure the verdict must be [default: 0.95]
    #[arg(long, value_name = "SHARE")]
    confidence: Option<String>,
    /// How near to a half a win rate must lie to be even [default: 0.01]
    #[arg(long, value_name = "SHARE")]
    margin: Option<String>,
    /// The most games to play [default: 1e6]
    #[arg(long, value_name = "N")]
    games: Option<String>,
    /// The seed of all random numbers [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Exit with 1 if B is stronger
    #[arg(long)]
    strict: bool,
    /// Games to play side by side [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<String>,
    /// How to write the result
    #[arg(long, default_value = "table", ignore_case = true)]
    format: TableOrJson,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let test = SequentialTest {
        confidence: flags::parse("--confidence", &args.confidence, |text| {
            values::share(text, 0.5..1.0)
        })?
        .unwrap_or(0.95),
        margin: flags::parse("--margin", &args.margin, |text| values::share(text, 0.0..0.5))?
            .unwrap_or(0.01),
    };
    let most_games = flags::parse("--games", &args.games, values::games)?
        .unwrap_or(1_000_000)
        .next_multiple_of(2);
    let seed = flags::parse("--seed", &args.seed, values::seed)?.unwrap_or_else(fresh_seed);
    let context = terminal::context(flags::jobs(&args.jobs)?);
    let Field { bots, games, has_chosen_openings } = field(args)?;
    let settings = DuelSettings { games, has_chosen_openings, seed, test, most_games };
    let report = ishitori_tournament::duel::duel(bots, &settings, &context)?;
    output::despite_closing(match args.format {
        TableOrJson::Table => output::document(duel::document(&report), OutputFormat::Text),
        TableOrJson::Json => output::json(&report),
    })?;
    match (report.stopped_by, report.verdict) {
        (DuelEnd::Interrupted, _) => Err(Interrupted.into()),
        (_, Verdict::B) if args.strict => Ok(ExitStatus::Failed),
        _ => Ok(ExitStatus::Passed),
    }
}

struct Field {
    bots: [BotSpec; 2],
    games: Vec<GameSettings>,
    has_chosen_openings: bool,
}

fn field(args: &Args) -> Result<Field> {
    let (files, names): (Vec<_>, Vec<_>) =
        args.bots.iter().partition(|text| is_tournament_file(text));
    let usual = Path::new(USUAL_FILE);
    let needs_usual = usual.exists() && names.iter().any(|text| args.setup.entrant(text).is_err());
    let file =
        args.file.as_deref().or(files.first().map(Path::new)).or(needs_usual.then_some(usual));
    let openings = Settings::default().with_flags([("openings", &args.openings)]).with_list(
        "openings",
        "--opening",
        &args.opening,
    );
    let choice = args.limits.with_rules(&args.rules);
    let (known, mut games) = match file {
        Some(path) => choice.with_file(path)?,
        None => (Vec::new(), choice.games()?),
    };
    let has_chosen_openings = match openings.get("openings") {
        Some(setting) => {
            games = with_openings(games, setting)?;
            true
        }
        None => file.map(states_openings).transpose()?.unwrap_or(false),
    };
    let known_names: Vec<&str> = known.iter().map(|entrant| entrant.bot.name.as_str()).collect();
    let find = |text: &&String| match values::choice("bot", text, &known_names) {
        Ok(name) => Ok(DraftBot::from(
            known[known_names.iter().position(|known| *known == name).unwrap_or(0)].bot.clone(),
        )),
        Err(unknown) => args
            .setup
            .entrant(text)
            .map_err(|problem| if file.is_some() { unknown } else { problem }),
    };
    let entrants = if names.is_empty() {
        known.clone()
    } else {
        names.iter().map(find).collect::<Result<_, _>>()?
    };
    let mut bots = args.setup.settle(entrants, Vec::new(), &[])?;
    choice.confine(&mut bots)?;
    let bots = bots.try_into().map_err(|_| {
        anyhow!("a duel has two bots\nhelp: name both, as in `referee duel old.py new.py`")
    })?;
    Ok(Field { bots, games, has_chosen_openings })
}
