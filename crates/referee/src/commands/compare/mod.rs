//! `referee compare`.

mod class;
mod page;

use std::path::Path;

use anyhow::{Result, ensure};
use ishitori_core::Game;

use super::Verdict;
use super::flags::{self, LimitFlags, RuleFlags, Subjects, TableJsonOrCsv};
use crate::analysis::{Policy, Sampling, Study, Survey};
use crate::bots::{Dossier, Opened, Terms};
use crate::config::{Settings, entrants, rules, values};
use crate::notation::with_game;
use crate::output::{self, Progress};
use crate::plan::Bot;

/// How many positions each list has, unless all are asked for.
const LISTED_IN_A_TABLE: usize = 5;
const LISTED_IN_JSON: usize = 100;

/// Hold a bot against perfect play at every position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  referee compare pattern
  referee compare pattern --heaps 9,9,9 --against greedy
  referee compare new.py --baseline old.py --strict
  referee compare --bot-dir class --format csv > grades.csv")]
pub struct Args {
    #[command(flatten)]
    subjects: Subjects,
    /// Also give the chances against this bot
    #[arg(long, value_name = "BOT")]
    against: Vec<String>,
    /// List the positions that were mended or broken since this version
    #[arg(long, value_name = "OLD", conflicts_with = "bot_dir")]
    baseline: Option<String>,
    /// Seeds a position, for bots that are not built in [default: 16]
    #[arg(long, value_name = "N")]
    samples: Option<String>,
    /// What those seeds derive from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// List every mistake and fault
    #[arg(long)]
    all: bool,
    /// Exit with 1 on any mistake or fault
    #[arg(long)]
    strict: bool,
    /// How to write the results
    #[arg(long, default_value = "table", ignore_case = true)]
    format: TableJsonOrCsv,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

/// The checked flags.
struct Brief {
    /// For each game that may be picked.
    games: Vec<Terms>,
    sampling: Sampling,
    against: Vec<Bot>,
}

pub fn run(args: &Args) -> Result<Verdict> {
    let games = args.limits.terms(rules::candidates(&args.rules.settings())?)?;
    games.iter().try_for_each(|terms| rules::count_positions(&terms.rules).map(drop))?;
    let seed = flags::parse("--seed", &args.seed, values::seed)?.unwrap_or(0);
    let other =
        |flag, text: &String| entrants::single(flag, text, Path::new(""), &Settings::default());
    let against =
        args.against.iter().map(|text| other("--against", text)).collect::<Result<_, _>>()?;
    let baseline = args.baseline.as_ref().map(|text| other("--baseline", text)).transpose()?;
    let brief = Brief { games, sampling: flags::sampling(&args.samples, seed)?, against };

    let bots = args.subjects.bots()?;
    let flawless = if args.subjects.is_class() {
        class::grade(&brief, &bots, args.subjects.jobs()?, args.format)?
    } else {
        let (bot, baseline) = (&bots[0], baseline.as_ref());
        let (terms, opened) = Terms::first_played(&brief.games, |terms| {
            with_game!(&terms.rules, |game| compare(game, terms, (args, &brief), bot, baseline))
        })?;
        opened.required(bot, terms)?
    };
    Ok(if flawless || !args.strict { Verdict::Passed } else { Verdict::Failed })
}

/// Prints the comparison if the bot plays this game, and tells whether it is flawless.
fn compare<G: Game>(
    game: &G,
    terms: &Terms,
    (args, brief): (&Args, &Brief),
    bot: &Bot,
    baseline: Option<&Bot>,
) -> Result<Opened<bool>> {
    let survey = Survey::new(game)?;
    brief.sample(&survey, bot, terms)?.try_map(|policy| {
        let against = brief.opponents(&survey, terms)?;
        let baseline = baseline.map(|old| brief.learn(&survey, old, terms)).transpose()?;
        let most = match args.format {
            _ if args.all => usize::MAX,
            TableJsonOrCsv::Table => LISTED_IN_A_TABLE,
            _ => LISTED_IN_JSON,
        };
        let study = Study { survey: &survey, policy: &policy, against: &against };
        let comparison =
            study.comparison((&bot.name, brief.sampling.samples), baseline.as_ref(), most);
        let flawless = comparison.summary.is_flawless();
        output::despite_closing(match args.format {
            TableJsonOrCsv::Table => output::print_all(page::pieces(&comparison, bot, terms)),
            TableJsonOrCsv::Json => output::json(&comparison),
            TableJsonOrCsv::Csv => {
                class::csv(brief, &[class::Row::new(bot, Opened::Ready(comparison.summary))])
            }
        })?;
        Ok(flawless)
    })
}

impl Brief {
    fn sample<G: Game>(
        &self,
        survey: &Survey<G>,
        bot: &Bot,
        terms: &Terms,
    ) -> Result<Opened<Policy>> {
        let progress = Progress::new(&bot.name, survey.count());
        Policy::learn(survey, &Dossier::new(bot), terms, self.sampling, &progress)
    }

    fn learn<G: Game>(
        &self,
        survey: &Survey<G>,
        bot: &Bot,
        terms: &Terms,
    ) -> Result<(String, Policy)> {
        Ok((bot.name.clone(), self.sample(survey, bot, terms)?.required(bot, terms)?))
    }

    fn opponents<G: Game>(
        &self,
        survey: &Survey<G>,
        terms: &Terms,
    ) -> Result<Vec<(String, Policy)>> {
        let learn = |bot: &Bot| {
            let learnt = self.learn(survey, bot, terms)?;
            ensure!(
                learnt.1.is_complete(survey),
                "--against: {} needed more restarts than max_faults allows\n\
                 help: find the cause with `referee check`, or raise --max-faults",
                bot.label()
            );
            Ok(learnt)
        };
        self.against.iter().map(learn).collect()
    }
}
