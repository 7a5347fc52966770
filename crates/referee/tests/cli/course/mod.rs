//! `referee grade`, from a course's download to its upload.

mod assignment;
mod autograder;
mod downloads;
mod fixtures;
mod handout;
mod update;
mod upload;
