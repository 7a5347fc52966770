//! The name under which a submission stands in anonymous standings.

use ishitori_bot::Rng;

use super::bots;
use super::submissions::Submission;
use crate::os::files;

/// A made-up name. It repeats, and cannot be worked out without the submission's files.
pub fn alias(submission: &Submission) -> String {
    let own = submission.bot.as_ref().map(bots::main_files).unwrap_or_default();
    let secret = format!("{} {:?} {:?}", submission.name, submission.id, files::hash(&own).ok());
    let mut rng = secret
        .bytes()
        .fold(Rng::new(0), |mut rng, byte| Rng::new(rng.next_u64() ^ u64::from(byte)));
    let mut pick = |letters: &[u8]| char::from(letters[rng.below(letters.len() as u32) as usize]);
    let word: String = (0..4).flat_map(|_| [pick(b"bdgkmnprstyz"), pick(b"aeiou")]).collect();
    word[..1].to_uppercase() + &word[1..]
}
