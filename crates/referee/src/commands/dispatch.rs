//! Reading the command line, and running its command.

use std::ffi::OsString;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};
use ishitori_engine::os::{sandbox, signals};
use ishitori_engine::players::protocol::library_host;

use super::{bots, check, compare, duel, grade, handout, new, play, replay, report, run, solve};
use crate::exit_status::ExitStatus;
use crate::terminal::output;

/// A referee for bot tournaments in stone-taking games. The games are solved, so it
/// grades every move.
#[derive(Parser)]
#[command(name = "referee", version, after_help = EXAMPLES)]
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

pub fn dispatch() -> Result<ExitStatus> {
    let words: Vec<OsString> = std::env::args_os().collect();
    let passed = |outcome: Result<()>| outcome.map(|()| ExitStatus::Passed);
    // Left out of `Command`, so that no help, suggestion or completion offers them.
    match (words.get(1).and_then(|word| word.to_str()), words.get(2..).unwrap_or_default()) {
        (Some(library_host::SUBCOMMAND), [library, descriptors @ ..]) => {
            return passed(library_host::serve(library.as_ref(), descriptors));
        }
        (Some(sandbox::KEEPER_SUBCOMMAND), rest) => return passed(sandbox::keep(rest)),
        (Some(sandbox::PROBE_SUBCOMMAND), [outside]) => {
            return passed(sandbox::probe(outside.as_ref()));
        }
        _ => {}
    }
    // So that `--games -5` is refused for its value, and not as an unknown flag.
    let mut parser =
        Command::command().mut_subcommands(|command| command.allow_negative_numbers(true));
    let matches = parser.try_get_matches_from_mut(join_numbers(words));
    let format = matches
        .as_ref()
        .ok()
        .and_then(|all| all.subcommand()?.1.try_get_raw("format").ok()??.next());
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
        Command::Grade(args) => grade::run(&args),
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

/// Makes one word of the numbers in `--heaps 3 5 7`.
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
