//! Runs work on Rayon's current pool.
//!
//! These functions pass the work to Rayon as trait objects. Rayon's scheduling code is then
//! compiled once, and not for each closure and each game, which shortens the build.

use std::ops::Range;
use std::sync::Mutex;

/// Runs two tasks, in parallel if a thread is free.
pub fn join<A: Send, B: Send>(a: impl Fn() -> A + Sync, b: impl Fn() -> B + Sync) -> (A, B) {
    let (mut first, mut second) = (None, None);
    run_both(&mut || first = Some(a()), &mut || second = Some(b()));
    first.zip(second).expect("both tasks have run")
}

/// Maps `items` in parallel, and keeps their order.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    let results = Vec::from_iter(items.iter().map(|_| Mutex::new(None)));
    for_each_index(0..items.len(), &|index| {
        let result = work(&items[index]);
        *results[index].lock().expect("no other task has this index") = Some(result);
    });
    results.into_iter().filter_map(|result| result.into_inner().ok()?).collect()
}

#[inline(never)]
fn run_both(a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
    rayon_core::join(a, b);
}

/// Each index is a task of its own, since tasks may differ widely in length.
#[inline(never)]
fn for_each_index(indices: Range<usize>, task: &(dyn Fn(usize) + Sync)) {
    if indices.len() <= 1 {
        return indices.for_each(task);
    }
    let middle = indices.start.midpoint(indices.end);
    run_both(&mut || for_each_index(indices.start..middle, task), &mut || {
        for_each_index(middle..indices.end, task)
    });
}
