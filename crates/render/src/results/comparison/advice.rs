//! The one thing that a bot's author should fix first.

use ishitori_analysis::asking::CodeLine;
use ishitori_analysis::compare::{Comparison, Difference, Explanation, FaultGroup};
use ishitori_analysis::course::Hints;
use ishitori_analysis::policy::Mistake;

use super::{causes, sentences};

pub enum Advice<'a> {
    Explained(Explanation<'a>),
    /// An example mistake, used when the mistakes have no explanation or the hint level hides it.
    Example(Box<Mistake>),
    /// A move that differs from the reference bot's, when the measure is agreement.
    Differs(&'a Difference),
}

impl<'a> Advice<'a> {
    /// `None` if the bot has no flaw that the hint level allows to be shown.
    pub fn new(comparison: &'a Comparison, hints: Hints) -> Option<Advice<'a>> {
        let needs_no_theory = |explanation: &Explanation| {
            matches!(
                explanation,
                Explanation::TooSlow(_) | Explanation::Misreading(_) | Explanation::Fault(_)
            )
        };
        let mut explanations = comparison.summary.explanations().into_iter();
        if let Some(agreement) = &comparison.summary.agreement {
            let difference = agreement.differences.first().map(Advice::Differs);
            return explanations.find(needs_no_theory).map(Advice::Explained).or(difference);
        }
        let allowed = explanations.find(|each| hints == Hints::All || needs_no_theory(each));
        let example = || comparison.mistakes.iter().next().filter(|_| hints != Hints::None);
        allowed.map(Advice::Explained).or_else(|| Some(Advice::Example(example()?.into())))
    }

    pub fn sentences(&self, comparison: &Comparison, hints: Hints) -> String {
        match self {
            Advice::Explained(explanation) => causes::in_full(*explanation, &comparison.summary),
            Advice::Differs(difference) => sentences::difference(difference, &comparison.summary),
            Advice::Example(mistake) if hints == Hints::All => sentences::mistake(mistake),
            Advice::Example(mistake) => sentences::mistake_without_answer(mistake),
        }
    }

    /// The main fault, if the advice is about that.
    pub fn fault(&self, comparison: &'a Comparison) -> Option<&'a FaultGroup> {
        let is_about_it =
            matches!(self, Advice::Explained(Explanation::Misreading(_) | Explanation::Fault(_)));
        comparison.summary.main_fault.as_ref().filter(|_| is_about_it)
    }
}

/// The advice in words with its line of code, for the top of a page that has several comparisons.
pub fn first_advice(comparison: &Comparison, hints: Hints) -> Option<(String, Option<&CodeLine>)> {
    let advice = Advice::new(comparison, hints)?;
    let line = advice.fault(comparison).and_then(|group| group.first.line.as_deref());
    Some((advice.sentences(comparison, hints), line))
}
