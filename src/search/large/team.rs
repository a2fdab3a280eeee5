//! Several threads on one board. Each keeps what is new to it, and the caller hands that to the sink.

use fixedbitset::FixedBitSet;

use super::batch::STORAGE;
use super::{BAND, Pace, Stretch};
use crate::board::Cell;
use crate::dictionary::NodeId;
use crate::search::{Problem, Progress, Sink, TotalSink, WordSink};
use crate::simd::Storage;
use crate::{Deadline, Result, memory, parallel};

/// On fewer cells, threads would mostly find each other's words.
const FEWEST_CELLS: usize = 10 * BAND;
/// A stretch has at least so many cells for each thread, which take about as long as pruning.
const CELLS_PER_THREAD: usize = 12 << 10;
/// Threads take so many cells at a time: few enough to end together. They come letter by letter,
/// so each thread works in its own part of the trie.
const CELLS_PER_JOB: usize = 1 << 10;

pub struct Team(Vec<Member>);

/// No two share a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Member {
    storage: Storage,
    pace: Pace,
    news: News,
    has_given_up: bool,
}

/// The words, or the better totals, that a thread has not met before.
#[derive(Default)]
struct News {
    words: Vec<NodeId>,
    totals: Vec<u64>,
    /// By node.
    is_known: FixedBitSet,
    /// By node, for a sink that needs totals.
    best: Vec<u64>,
}

impl Team {
    /// Gives `None` if one thread is to do the work. Only words and totals can be shared out.
    pub fn new(problem: &Problem, sink: &Sink) -> Option<Self> {
        let cells = problem.faces.topology().size();
        if cells < FEWEST_CELLS || !matches!(sink, Sink::Words(_) | Sink::Totals(_)) {
            return None;
        }
        let nodes = problem.dictionary.trie().nodes().len();
        let new_member = |_| {
            let mut member = Member::default();
            member.storage.lend(STORAGE).ok()?;
            member.news.is_known.grow(nodes);
            if matches!(sink, Sink::Totals(_)) {
                member.news.best = memory::filled(0, nodes).ok()?;
            }
            Some(member)
        };
        let threads = problem.threads.unwrap_or_else(parallel::cores).min(cells / BAND);
        if threads < 2 {
            return None;
        }
        // Where memory is short, carry on with fewer.
        let members: Vec<_> = (0..threads).map_while(new_member).collect();
        (members.len() > 1).then_some(Self(members))
    }

    /// How many cells to search next. Starting threads takes time, so stretches grow.
    pub fn stretch_after(&self, cells_done: usize) -> usize {
        (self.0.len() * CELLS_PER_THREAD).max(cells_done / 8)
    }

    /// As [`Stretch::search`]. While the others begin, the caller may `prune` for the next stretch.
    pub fn search(
        &mut self,
        problem: &Problem,
        stretch: &Stretch,
        sink: &mut Sink,
        prune: impl FnOnce(usize, &mut Sink) -> Result<()>,
    ) -> Result<bool> {
        let Problem { dictionary, faces, moves, rules, kernel, threads, .. } = *problem;
        let has_totals = matches!(sink, Sink::Totals(_));
        let search_job = |starts: &[Cell], member: &mut Member, deadline: &Deadline| {
            let Member { storage, pace, news, has_given_up } = member;
            let problem = Problem { dictionary, faces, moves, rules, kernel, threads, deadline };
            let mut sink = if has_totals { Sink::Totals(news) } else { Sink::Words(news) };
            if !*has_given_up {
                *has_given_up =
                    !Stretch { starts, ..*stretch }.search(&problem, pace, storage, &mut sink)?;
            }
            Ok(())
        };
        let jobs = stretch.starts.chunks(CELLS_PER_JOB);
        let paths = self.0.iter().map(|member| member.pace.paths).sum();
        let chore = || prune(paths, sink);
        parallel::for_each_beside(chore, jobs, &mut self.0, problem.deadline, search_job)?;

        for Member { news, .. } in &mut self.0 {
            match sink {
                Sink::Words(sink) => sink.add_words(&news.words),
                Sink::Totals(sink) => sink.add_totals(&news.words, &news.totals),
                Sink::Paths(_) | Sink::Cells(_) | Sink::Starts(_) => return Ok(false),
            }
            news.words.clear();
            news.totals.clear();
        }
        Ok(!self.0.iter().any(|member| member.has_given_up))
    }
}

impl Progress for News {
    fn is_done_with(&self, word: NodeId) -> bool {
        self.best.is_empty() && self.is_known.contains(word as usize)
    }
}

impl WordSink for News {
    /// Repeats come at random, so each word is written, and then kept or not without a branch.
    fn add_words(&mut self, words: &[NodeId]) {
        let mut kept = self.words.len();
        self.words.extend(words);
        for &word in words {
            self.words[kept] = word;
            kept += usize::from(!self.is_known.put(word as usize));
        }
        self.words.truncate(kept);
    }
}

impl TotalSink for News {
    fn add_totals(&mut self, words: &[NodeId], totals: &[u64]) {
        for (&word, &total) in words.iter().zip(totals) {
            if !self.is_known.put(word as usize) || total > self.best[word as usize] {
                self.best[word as usize] = total;
                self.words.push(word);
                self.totals.push(total);
            }
        }
    }
}
