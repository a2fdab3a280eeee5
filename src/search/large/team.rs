//! Several threads on one board. Each keeps what is new to it, and at the end the caller hands that
//! to the sink. None waits for another: while one prunes, the others go on with the old trie.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use fixedbitset::FixedBitSet;

use super::batch::STORAGE;
use super::sites::Sites;
use super::unfound::Unfound;
use super::{BAND, Pace, Stretch, by_first_symbol};
use crate::dictionary::NodeId;
use crate::parallel::lock;
use crate::search::{Problem, Progress, Sink, Symbols, TotalSink, WordSink};
use crate::simd::Storage;
use crate::{Deadline, Result, memory, parallel};

/// On fewer cells, threads would mostly find each other's words.
const FEWEST_CELLS: usize = 10 * BAND;
/// So many cells are sorted by letter, so that each thread works in its own part of the trie.
const WIDE_BAND: usize = 2 * BAND;
/// Threads take so many of them at a time: few enough to end together.
const CELLS_PER_JOB: usize = BAND / 8;

pub struct Team(Vec<Member>);

/// No two share a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Member {
    storage: Storage,
    pace: Pace,
    news: News,
}

/// What the threads have done together.
struct Shared<'a> {
    unfound: Arc<Unfound<'a>>,
    /// By node: whether some thread has found it.
    found: FixedBitSet,
    paths: usize,
    is_pruning: bool,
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

    /// As [`super::search`].
    pub fn search(
        mut self,
        problem: &Problem,
        symbols: &Symbols,
        sites: &Sites,
        sink: &mut Sink,
    ) -> Result<bool> {
        let Problem { dictionary, faces, moves, rules, kernel, threads, .. } = *problem;
        let size = symbols.topology().size();
        let has_totals = matches!(sink, Sink::Totals(_));
        let has_given_up = AtomicBool::new(false);
        let bands = memory::filled(OnceLock::new(), size.div_ceil(WIDE_BAND))?;
        let shared = Mutex::new(Shared {
            unfound: Unfound::new(dictionary.trie()).into(),
            found: FixedBitSet::with_capacity(dictionary.trie().nodes().len()),
            paths: 0,
            is_pruning: false,
        });
        let search_job = |done: usize, member: &mut Member, deadline: &Deadline| {
            if has_given_up.load(Relaxed) {
                return Ok(());
            }
            let first = done - done % WIDE_BAND;
            let sort = || by_first_symbol(symbols, first..size.min(first + WIDE_BAND));
            let band = parallel::once(&bands[done / WIDE_BAND], sort)?;
            let starts = &band[done - first..band.len().min(done - first + CELLS_PER_JOB)];

            let Member { storage, pace, news } = member;
            let known = news.words.len();
            let problem = Problem { dictionary, faces, moves, rules, kernel, threads, deadline };
            let unfound = lock(&shared).unfound.clone();
            let stretch = Stretch { symbols, sites, unfound: &unfound, starts };
            let mut sink = if has_totals { Sink::Totals(news) } else { Sink::Words(news) };
            pace.paths = 0;
            if !stretch.search(&problem, pace, storage, &mut sink)? {
                has_given_up.store(true, Relaxed);
            }
            // A word that has been found may still get a better total.
            if !has_totals {
                lock(&shared).add(&news.words[known..], pace.paths);
                prune_if_due(&shared, done, size, deadline)?;
            }
            Ok(())
        };
        let jobs = (0..size).step_by(CELLS_PER_JOB);
        parallel::for_each(jobs, &mut self.0, problem.deadline, search_job)?;

        for Member { news, .. } in &self.0 {
            match sink {
                Sink::Words(sink) => sink.add_words(&news.words),
                Sink::Totals(sink) => sink.add_totals(&news.words, &news.totals),
                Sink::Paths(_) | Sink::Cells(_) | Sink::Starts(_) => return Ok(false),
            }
        }
        Ok(!has_given_up.into_inner())
    }
}

impl Shared<'_> {
    fn add(&mut self, words: &[NodeId], paths: usize) {
        self.found.extend(words.iter().map(|&word| word as usize));
        self.paths += paths;
    }
}

/// Prunes the shared trie, without holding the lock. `done` of `size` cells have been searched.
fn prune_if_due(
    shared: &Mutex<Shared>,
    done: usize,
    size: usize,
    deadline: &Deadline,
) -> Result<()> {
    let mut now = lock(shared);
    if now.is_pruning || !now.unfound.is_due(now.paths, done, size) {
        return Ok(());
    }
    now.is_pruning = true;
    let unfound = now.unfound.clone();
    let found = now.found.clone();
    let paths = now.paths;
    drop(now);

    let pruned = unfound.pruned(paths, &found, deadline)?;
    let mut now = lock(shared);
    now.unfound = pruned.map_or(unfound, Arc::new);
    now.is_pruning = false;
    Ok(())
}

impl Progress for FixedBitSet {
    fn is_done_with(&self, word: NodeId) -> bool {
        self.contains(word as usize)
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
