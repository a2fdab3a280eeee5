//! The best few words, and perhaps some more.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::BestScores;
use crate::dictionary::NodeId;
use crate::search::{Problem, Progress, TotalSink};

/// Passes words on to `scores`, and lets the search skip any that earns less than `count` others.
/// Each word must come only once, as it does with swaps.
pub struct Leaders<'a> {
    scores: BestScores<'a>,
    problem: &'a Problem<'a>,
    count: usize,
    /// The points of the best so far, the lowest on top.
    points: BinaryHeap<Reverse<u64>>,
}

impl<'a> Leaders<'a> {
    pub fn new(scores: BestScores<'a>, problem: &'a Problem, count: usize) -> Self {
        Self { scores, problem, count, points: BinaryHeap::new() }
    }
}

impl Progress for Leaders<'_> {}

impl TotalSink for Leaders<'_> {
    fn least_wanted(&self) -> Option<u64> {
        let last = self.points.peek().filter(|_| self.points.len() == self.count);
        Some(last.map_or(0, |&Reverse(points)| points))
    }

    fn add_totals(&mut self, words: &[NodeId], totals: &[u64]) {
        let Problem { dictionary, rules, .. } = self.problem;
        self.scores.add_totals(words, totals);
        for (&word, &total) in words.iter().zip(totals) {
            self.points.push(Reverse(rules.points(dictionary.length(word), total)));
            if self.points.len() > self.count {
                self.points.pop();
            }
        }
    }
}
