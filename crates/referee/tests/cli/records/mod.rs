//! Records, and all else that a release has stored.

mod record;
mod release;
mod reuse;
mod second_release;
mod shards;
mod third_release;
