//! Compares a bot with best play. The bot is asked immediately, since it may learn or change later,
//! but everything derived from its answers is computed lazily.

use std::sync::Arc;

use anyhow::Result;
use ishitori_analysis::asking::Subject;
use ishitori_analysis::compare::{CompareSettings, Comparison, Examiner, Measure};
use ishitori_analysis::course::Hints;
use ishitori_analysis::plan::GameSettings;
use ishitori_analysis::policy::{Flaws, NamedPolicy, Sampling};
use ishitori_analysis::progress::{Observer, Unobserved};
use ishitori_analysis::rates::exact_exploitability;
use ishitori_analysis::variants::{Variant, with_game};
use ishitori_render::comparison;
use pyo3::prelude::*;

use crate::bot::{Identity, Player, sampling};
use crate::errors::to_python;
use crate::game::{Rules, all_states};
use crate::output::Form;
use crate::work::{in_background, one_pass};

#[pyclass(frozen, module = "ishitori._core")]
pub struct Examination {
    asked: Arc<CollectedAnswers>,
    /// A spot check's output in every format. These cannot be computed lazily, because shrinking
    /// each listed mistake to a smaller position asks the bot again.
    spot_checks: Vec<(Form, String)>,
}

struct CollectedAnswers {
    identity: Identity,
    game: GameSettings,
    sampling: Sampling,
    learned: NamedPolicy,
    positions: u64,
    is_spot_check: bool,
}

#[pymethods]
impl Examination {
    #[new]
    fn new(
        py: Python,
        rules: &Rules,
        player: &Player,
        seed: u64,
        samples: Option<u16>,
    ) -> PyResult<Examination> {
        let settings = rules.settings();
        let identity =
            Identity { bot: player.identity.bot.seeded(seed), ..player.identity.clone() };
        with_game!(&rules.0, |game| player.as_subject(py, game, &settings, |bot| {
            let asked = CollectedAnswers::new(
                game,
                bot,
                identity,
                settings.clone(),
                sampling(seed, samples),
            );
            let asked = Arc::new(asked.map_err(to_python)?);
            let mut spot_checks = Vec::new();
            if asked.is_spot_check {
                for form in [Form::Text, Form::VerboseText, Form::Html, Form::Json, Form::WholeJson]
                {
                    spot_checks.push((form, asked.spot_check(py, game, bot, form)?));
                }
            }
            Ok(Examination { asked, spot_checks })
        }))
    }

    /// The accuracy, and the numbers of mistakes and of faults.
    fn figures(&self, py: Python) -> PyResult<(Option<f64>, usize, usize)> {
        let asked = self.asked.clone();
        one_pass(py, asked.positions, move |_| {
            let settings = asked.settings(Form::Json);
            let flaws = with_game!(&asked.game.rules, |game| {
                let cases = Examiner::new(game, &asked.game, &settings)?.cases(asked.is_builtin());
                Flaws::find(&*cases, &asked.learned.policy)
            });
            Ok((flaws.accuracy().map(|it| it.value), flaws.mistakes.len(), flaws.faults.len()))
        })
    }

    /// The exploitability, if it is exact. That takes one pass, and not the whole comparison.
    fn exact_exploitability(&self, py: Python) -> PyResult<Option<f64>> {
        if self.asked.is_spot_check {
            return Ok(None);
        }
        let asked = self.asked.clone();
        with_game!(&self.asked.game.rules, |game| {
            let states = all_states(game)?;
            one_pass(py, asked.positions, move |observer| {
                let progress = observer.begin("computing", asked.positions);
                Ok(exact_exploitability(&states, &asked.learned.policy, &progress))
            })
        })
    }

    fn write(&self, py: Python, form: &str) -> PyResult<String> {
        let form = Form::named(form)?;
        if let Some((_, written)) = self.spot_checks.iter().find(|(each, _)| *each == form) {
            return Ok(written.clone());
        }
        let asked = self.asked.clone();
        in_background(py, move |observer| asked.write(asked.compare(form, observer)?, form))
    }
}

impl CollectedAnswers {
    fn new<G: Variant>(
        game: &G,
        bot: &mut Subject<G>,
        identity: Identity,
        game_settings: GameSettings,
        sampling: Sampling,
    ) -> Result<CollectedAnswers> {
        // Use the HTML settings, which keep the most data: the map needs the cause of each fault.
        let settings = compare_settings(sampling, Form::Html);
        let examiner = Examiner::new(game, &game_settings, &settings)?;
        let cases = examiner.cases(bot.builtin.is_some());
        let learned = examiner.learn(&*cases, bot, &[], &Unobserved)?;
        let (positions, is_spot_check) = (cases.all().end as u64, examiner.is_spot_check());
        Ok(CollectedAnswers {
            identity,
            game: game_settings,
            sampling,
            learned,
            positions,
            is_spot_check,
        })
    }

    fn spot_check<G: Variant>(
        self: &Arc<Self>,
        py: Python,
        game: &G,
        bot: &mut Subject<G>,
        form: Form,
    ) -> PyResult<String> {
        let asked = self.clone();
        let mut found = in_background(py, move |observer| asked.compare(form, observer))?;
        let settings = self.settings(form);
        let examiner = Examiner::new(game, &self.game, &settings).map_err(to_python)?;
        examiner.shrink(&mut found, bot, &self.learned.policy).map_err(to_python)?;
        self.write(found, form).map_err(to_python)
    }

    fn is_builtin(&self) -> bool {
        self.identity.bot.builtin().is_some()
    }

    fn settings(&self, form: Form) -> CompareSettings {
        compare_settings(self.sampling, form)
    }

    fn compare(&self, form: Form, observer: &dyn Observer) -> Result<Comparison> {
        let settings = self.settings(form);
        with_game!(&self.game.rules, |game| {
            let examiner = Examiner::new(game, &self.game, &settings)?;
            Ok(examiner.compare(
                &examiner.cases(self.is_builtin()),
                &self.learned,
                &[],
                None,
                observer,
            ))
        })
    }

    fn write(&self, found: Comparison, form: Form) -> Result<String> {
        let Identity { bot, entry, has_command } = &self.identity;
        let found = Comparison { entry: entry.clone(), ..found };
        form.write(&found, comparison::document(&found, has_command.then_some(bot), Hints::All))
    }
}

/// The settings that the `referee` command uses for this output format.
fn compare_settings(sampling: Sampling, form: Form) -> CompareSettings {
    CompareSettings {
        games: Vec::new(),
        sampling,
        measure: Measure::Score,
        positions: None,
        against: Vec::new(),
        baseline: None,
        most_listed: match form {
            Form::Text => comparison::MOST_LISTED_IN_BRIEF,
            Form::VerboseText => comparison::MOST_LISTED_IN_TEXT,
            Form::Html => comparison::MOST_LISTED_IN_A_PAGE,
            Form::Json => comparison::MOST_LISTED_IN_JSON,
            Form::WholeJson => usize::MAX,
        },
        with_map: form == Form::Html,
        with_play: false,
    }
}
