//! Reading the command line, and running its command.

use std::ffi::OsString;

use anyhow::Result;
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser};
use ishitori_runner::sandbox;
use ishitori_runner::sys::signals;
use ishitori_runner::transport::library_host;

use super::{bots, check, compare, duel, grade, handout, new, play, replay, report, run, solve};
use crate::exit_status::ExitStatus;
use crate::terminal::output;

/// A referee for bot tournaments in stone-taking games. The games are solved, so it
/// grades every move.
#[derive(Parser)]
#[command(name = "referee", version, after_help = EXAMPLES, defer = true)]
enum Command {
    Run(run::Args),
    Duel(duel::Args),
    Compare(compare::Args),
    Grade(grade::Args),
    Handout(handout::Args),
    Solve(solve::Args),
    Play(play::Args),
    Bots(bots::Args),
    New(new::Args),
    Check(check::Args),
    Report(report::Args),
    Replay(replay::Args),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Examples:\n  source <(referee completions bash)\n  \
                            referee completions fish > ~/.config/fish/completions/referee.fish")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

const EXAMPLES: &str = "Examples:
  referee run                   play a tournament
  referee compare pattern       find where a bot goes wrong
  referee new python mine       write a bot to start from

Exit status: 0 done; 1 a verdict failed; 2 an error; 130 interrupted.";

/// The commands that take --verbose, and what it adds.
const VERBOSE: [(&str, &str); 6] = [
    ("run", "win rates by seat, blunders, Elo and cross tables"),
    ("report", "win rates by seat, blunders, Elo and cross tables"),
    ("duel", "how the pairs of games went"),
    ("compare", "definitions, how to win, and the shortest line that beats the bot"),
    ("check", "the steps that passed"),
    ("grade", "a row for each student of a large class"),
];

pub fn dispatch() -> Result<ExitStatus> {
    let words: Vec<OsString> = std::env::args_os().collect();
    let passed = |outcome: Result<()>| outcome.map(|()| ExitStatus::Passed);
    // These internal subcommands are not in `Command`, to keep them out of help, suggestions and
    // completions.
    match (words.get(1).and_then(|word| word.to_str()), words.get(2..).unwrap_or_default()) {
        (Some(library_host::SUBCOMMAND), [library]) => {
            return passed(library_host::serve(library.as_ref()));
        }
        (Some(sandbox::SUPERVISOR_SUBCOMMAND), rest) => return passed(sandbox::supervise(rest)),
        (Some(sandbox::PROBE_SUBCOMMAND), [outside]) => {
            return passed(sandbox::probe(outside.as_ref()));
        }
        _ => {}
    }
    // So that `--games -5` is refused for its value, and not as an unknown flag.
    let mut parser =
        Command::command().mut_subcommands(|command| command.allow_negative_numbers(true));
    for (name, more) in VERBOSE {
        let flag = Arg::new("verbose").short('v').long("verbose").action(ArgAction::SetTrue);
        parser = parser.mut_subcommand(name, |command| {
            command.arg(flag.help(format!("Also print {more}")).display_order(usize::MAX))
        });
    }
    // A command's flags and description are only set up when it is used, but the main help lists all.
    if words.get(1).is_none_or(|word| parser.find_subcommand(word).is_none()) {
        parser.build();
    }
    let matches = parser.try_get_matches_from_mut(join_numbers(words));
    let flags = matches.as_ref().ok().and_then(|all| Some(all.subcommand()?.1));
    output::set_verbose(
        flags.is_some_and(|it| matches!(it.try_get_one("verbose"), Ok(Some(true)))),
    );
    let format = flags.and_then(|it| it.try_get_raw("format").ok()??.next());
    if format.is_some_and(|format| format.eq_ignore_ascii_case("xlsx")) {
        output::refuse_terminal()?;
    }
    let command = matches
        .and_then(|matches| Command::from_arg_matches(&matches))
        .unwrap_or_else(|error| error.exit());
    signals::watch()?;
    match command {
        Command::Compare(args) => return compare::run(&args),
        Command::Duel(args) => return duel::run(&args),
        Command::Check(args) => return check::run(&args),
        Command::Grade(args) => return grade::run(&args),
        Command::Handout(args) => handout::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Bots(args) => bots::run(&args),
        Command::New(args) => new::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut parser, "referee", &mut script);
            output::stream(|out| out.write_all(&script))
        }
    }?;
    Ok(ExitStatus::Passed)
}

/// Joins the numbers in `--heaps 3 5 7` into one argument.
fn join_numbers(words: Vec<OsString>) -> Vec<OsString> {
    let is_numbers = |word: &OsString| {
        let bytes = word.as_encoded_bytes();
        bytes.first().is_some_and(u8::is_ascii_digit)
            && bytes.iter().all(|byte| b"0123456789,-_".contains(byte))
    };
    let mut joined: Vec<OsString> = Vec::new();
    for word in words {
        match &mut joined[..] {
            [.., flag, value]
                if is_numbers(&word)
                    && ["--heaps", "--position", "--opening"].iter().any(|f| flag == f) =>
            {
                value.extend([" ".into(), word]);
            }
            _ => joined.push(word),
        }
    }
    joined
}
