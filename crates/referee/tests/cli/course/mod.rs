//! `referee grade`, from a course's download to its upload.

mod assignment;
#[cfg(unix)]
mod autograder;
mod decisions;
mod downloads;
mod fixtures;
mod handout;
mod machine;
mod parts;
mod update;
mod upload;
