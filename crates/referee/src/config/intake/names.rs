//! Names that tell submissions apart: in a table, as files, and in public.

use std::collections::HashSet;

use ishitori_bot::Rng;
use ishitori_engine::os::files;
use ishitori_engine::players::own_files::OwnFiles;
use ishitori_engine::text::printable;
use unicode_normalization::UnicodeNormalization;

use super::Submission;

/// Numbers the names that repeat, even in another letter case or Unicode form.
pub fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let settle = |name: String| {
        let mut tries =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
        tries
            .find(|name| taken.insert(name.to_uppercase().to_lowercase().nfc().collect::<String>()))
            .expect("numbers never run out")
    };
    names.into_iter().map(settle).collect()
}

/// A name that any system accepts for a file.
pub fn for_file(name: &str) -> String {
    let safe: String =
        printable(name).chars().map(|c| if r#"/\:*?"<>|"#.contains(c) { '_' } else { c }).collect();
    let short: String =
        safe.char_indices().take_while(|(at, _)| *at < 150).map(|(_, c)| c).collect();
    Some(short.trim_matches(['.', ' ']).to_owned())
        .filter(|name| !name.is_empty())
        .unwrap_or("_".into())
}

/// A made-up name. It repeats, and cannot be worked out without the submission's files.
pub fn alias(submission: &Submission) -> String {
    let own = submission.bot.as_ref().map(|bot| OwnFiles::of(bot).main).unwrap_or_default();
    let secret = format!("{} {:?} {:?}", submission.name, submission.id, files::hash(&own).ok());
    let mut rng = secret
        .bytes()
        .fold(Rng::new(0), |mut rng, byte| Rng::new(rng.next_u64() ^ u64::from(byte)));
    let mut pick = |letters: &[u8]| char::from(letters[rng.below(letters.len() as u32) as usize]);
    let word: String = (0..4).flat_map(|_| [pick(b"bdgkmnprstyz"), pick(b"aeiou")]).collect();
    word[..1].to_uppercase() + &word[1..]
}
