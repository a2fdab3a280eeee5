//! Branch and bound for one word with swaps.
//!
//! The rest of a word is worth at most its letters' values, plus what each unused *boost* (a cell
//! with a bonus or a high value) adds at the best position where the path can still reach it.

use arrayvec::ArrayVec;

use super::MAX_CHARS_WITH_SWAPS;
use super::sets::Sweeps;
use crate::board::{Cell, CellSet, Topology};
use crate::rules::{LetterValues, PathScore};
use crate::trace::Trace;
use crate::{Deadline, Error, FaceId, Faces, Result, Rules, letters};

/// With more boosts than this, their bound is too weak to pay for itself.
const MAX_BOOSTS: usize = 32;

/// The sweeps follow the paths through so many boosts, on a board of up to 64 cells. For any other
/// boost, only its distance tells whether a path can reach it.
const MAX_GOALS: usize = 4;

/// Where a path has come to with one of its tiles.
#[derive(Clone, Copy)]
struct Tip {
    cell: Cell,
    face: FaceId,
    /// The position in the word after the tile.
    end: usize,
    swaps_left: usize,
    /// Of the path up to and with this tile.
    score: PathScore,
    /// A bit for each boost that the path has passed.
    passed: u32,
}

impl Tip {
    /// Of a path that has no tile yet. Its cell means nothing.
    fn start(swaps_left: usize) -> Self {
        Self {
            cell: 0,
            face: FaceId::first_on(0),
            end: 0,
            swaps_left,
            score: PathScore::ZERO,
            passed: 0,
        }
    }
}

/// The state of one depth-first search.
struct Walk<Bound> {
    /// The most that a path can reach after some steps and one more, or `None` to drop it.
    bound: Bound,
    path: ArrayVec<Tip, MAX_CHARS_WITH_SWAPS>,
    /// The steps that have been put off, with their bounds. Those of the deepest level come last.
    waiting: Vec<(u64, Tip)>,
    best: Option<u64>,
    best_path: Vec<Tip>,
}

pub struct SwapTracer<'a, Set> {
    faces: &'a Faces,
    rules: &'a Rules,
    topology: Topology,
    values: Option<&'a LetterValues>,
    swaps: usize,
    deadline: &'a Deadline<'a>,
    sweeps: Sweeps<Set>,
    /// By cell. Empty on a large or a straight board.
    neighbours: Vec<Set>,
    /// Each with its position.
    boosts: Vec<(Cell, (u32, u32))>,
    /// The cells that are no boosts.
    ordinary: Set,
    /// The cells of the first boosts.
    goals: Vec<Cell>,
    word: Vec<char>,
    /// If not, no path spells `word`.
    may_end: bool,
    /// By position: the values of the letters from there on.
    rest: Vec<u64>,
    /// By boost, position and swaps: the most that the boost adds at that position or a later one,
    /// if its tile and the rest of the word have so many swaps.
    gains: Vec<PathScore>,
}

impl<'a, Set: CellSet + 'static> SwapTracer<'a, Set> {
    pub fn new(
        faces: &'a Faces,
        rules: &'a Rules,
        swaps: usize,
        deadline: &'a Deadline,
    ) -> Result<Self> {
        let topology = faces.topology();
        let values = rules.values(faces.language());
        let swaps = swaps.min(topology.size());
        let cells = 0..topology.size() as Cell;
        let sweeps = Sweeps::new(faces, swaps, deadline)?;
        let neighbours = cells
            .take_while(|_| topology.size() <= 64 && !topology.straight)
            .map(|cell| sweeps.around(cell))
            .collect();
        let boosts = faces.boosts().iter().copied();
        let ordinary =
            Set::full(topology.size()).without(&Set::of(topology.size(), boosts.clone()));
        let boosts: Vec<_> =
            boosts.take(MAX_BOOSTS + 1).map(|cell| (cell, topology.position(cell))).collect();
        let goals = boosts.iter().map(|&(cell, _)| cell);
        let goals = goals.take(if topology.size() <= 64 { MAX_GOALS } else { 0 }).collect();
        let (word, rest, gains) = Default::default();
        Ok(Self {
            faces,
            rules,
            topology,
            values,
            swaps,
            deadline,
            sweeps,
            neighbours,
            boosts,
            ordinary,
            goals,
            word,
            may_end: false,
            rest,
            gains,
        })
    }

    fn value(&self, position: usize) -> u64 {
        self.values.map_or(0, |values| values.of_char(self.word[position]))
    }

    /// Visits each tile that `cell` can be from position `start` on: its face, its end and its score.
    #[inline(always)]
    fn tiles(&self, cell: Cell, start: usize, mut visit: impl FnMut(FaceId, usize, PathScore)) {
        let value = self.value(start);
        let swapped = if self.ordinary.contains(cell) {
            PathScore::of(value)
        } else {
            self.faces.score_on(cell, value)
        };
        let mut is_worth_swapping = self.faces.can_swap(cell, self.word[start]);
        self.faces.read_on(cell, &self.word, start, |face, end| {
            let score = self.faces.score(face);
            is_worth_swapping &= end > start + 1 || score.sum < swapped.sum;
            visit(face, end, score);
        });
        if is_worth_swapping {
            visit(FaceId::swapped_on(cell), start + 1, swapped);
        }
    }

    /// Makes `text` the current one, and tells whether it got to the end. It keeps the sweep over
    /// what `text` shares with the last one, and stops where no path goes on.
    fn read(&mut self, text: &str) -> Result<bool> {
        let mut chars = text.chars().peekable();
        let shared = self.word.iter().map_while(|old| chars.next_if_eq(old)).count();
        self.may_end |= shared < self.word.len();
        self.word.truncate(shared);
        for c in chars {
            if !self.sweeps.can_go_on(self.word.len()) {
                return Ok(false);
            } else if self.word.len() >= MAX_CHARS_WITH_SWAPS {
                return Err(Error::Invalid(format!(
                    "with swaps, a word may have up to {MAX_CHARS_WITH_SWAPS} characters, counting \
                     each mark"
                )));
            }
            self.word.push(c);
            self.may_end = self.sweeps.extend(&self.word, self.deadline)?;
        }
        Ok(true)
    }

    /// Makes the tables for `word`, and tells whether it may have a path.
    fn prepare(&mut self, word: &str) -> Result<bool> {
        if !self.read(word)?
            || !self.may_end
            || !(1..=self.faces.char_count()).contains(&self.word.len())
        {
            return Ok(false);
        }
        self.sweeps.sweep_back(&self.word, &self.goals, self.deadline)?;
        self.add_up_the_rest();
        self.gains = self.tabulate_gains()?;
        Ok(true)
    }

    fn add_up_the_rest(&mut self) {
        self.rest.clear();
        self.rest.resize(self.word.len() + 1, 0);
        for position in (0..self.word.len()).rev() {
            self.rest[position] = self.rest[position + 1].saturating_add(self.value(position));
        }
    }

    /// The new [`Self::gains`], in the memory of the old.
    fn tabulate_gains(&mut self) -> Result<Vec<PathScore>> {
        let by_swaps = self.swaps + 1;
        let by_boost = self.rest.len() * by_swaps;
        let mut gains = std::mem::take(&mut self.gains);
        gains.clear();
        gains.resize(self.boosts.len() * by_boost, PathScore::ZERO);
        self.deadline.poll(4 * gains.len())?;
        for (&(cell, _), table) in self.boosts.iter().zip(gains.chunks_mut(by_boost)) {
            for start in (0..self.word.len()).rev() {
                // What a boost adds at a later position, it adds from this one on too.
                let (here, later) = table[start * by_swaps..].split_at_mut(by_swaps);
                here.copy_from_slice(&later[..by_swaps]);
                if self.sweeps.begins(start, self.swaps).contains(cell) {
                    self.add_gains(cell, start, here);
                }
            }
        }
        Ok(gains)
    }

    /// Raises `gains`, which are by swaps, to what the boost on `cell` adds at position `start`.
    fn add_gains(&self, cell: Cell, start: usize, gains: &mut [PathScore]) {
        self.tiles(cell, start, |face, end, score| {
            let own = usize::from(face.is_swapped());
            let fewest =
                (own..=self.swaps).find(|&swaps| self.sweeps.leads_on(cell, end, swaps - own));
            let sum = score.sum.saturating_sub(self.rest[start] - self.rest[end]);
            if let Some(swaps) = fewest
                && self.sweeps.is_open(cell, start, self.swaps - swaps)
            {
                for gain in &mut gains[swaps..] {
                    *gain = PathScore { sum: gain.sum.max(sum), ..score };
                }
            }
        });
    }

    /// The most that a path can total if it has come to `tip`, or has not begun: what it has, the
    /// letters that are left, and the gain of each boost that it can still reach.
    #[inline(always)]
    fn bound(&self, tip: Option<&Tip>) -> u64 {
        let Tip { end, swaps_left, score, passed, .. } =
            tip.copied().unwrap_or(Tip::start(self.swaps));
        if self.boosts.len() > MAX_BOOSTS && end < self.word.len() {
            return u64::MAX;
        }
        let mut most = score.and(PathScore::of(self.rest[end]));
        for (boost, &(_, position)) in self.boosts.iter().enumerate().take(MAX_BOOSTS) {
            let leads_there = |tip: &Tip| {
                boost >= self.goals.len() || self.sweeps.leads_to(boost, tip.cell, end, swaps_left)
            };
            if passed >> boost & 1 == 0 && tip.is_none_or(leads_there) {
                let here = tip.map(|tip| self.topology.position(tip.cell));
                let distance = here.map_or(1, |here| self.topology.distance(here, position));
                let earliest = (end + distance - 1).min(self.word.len());
                most = most.and(self.gain(boost, earliest, swaps_left));
            }
        }
        most.total()
    }

    #[inline(always)]
    fn gain(&self, boost: usize, position: usize, swaps: usize) -> PathScore {
        self.gains[(boost * self.rest.len() + position) * (self.swaps + 1) + swaps]
    }

    /// The path of up to `swaps` swaps with the highest `bound`, and that bound. No path has more
    /// than `ceiling`, and one for which `bound` gives `None` is dropped.
    fn search(
        &self,
        swaps: usize,
        ceiling: u64,
        bound: impl Fn(&[Tip], &Tip) -> Option<u64>,
    ) -> Result<Option<(u64, Vec<Tip>)>> {
        let path = ArrayVec::new();
        let waiting = Vec::with_capacity(64);
        let best_path = Vec::new();
        let mut walk = Walk { bound, path, waiting, best: None, best_path };
        let start = Tip::start(swaps);
        let mut cells = self.sweeps.begins(0, swaps).cells().peekable();
        // A few cells at a time, so that a large board does not fill `waiting`.
        while cells.peek().is_some() && walk.best < Some(ceiling) {
            self.branch(&mut walk, &start, ceiling, cells.by_ref().take(64))?;
        }
        Ok(walk.best.map(|best| (best, walk.best_path)))
    }

    /// Tries each of `cells` after `last`, whose bound is `ceiling`. A step that keeps that bound is
    /// followed at once, since it often settles the word. The others wait, and go best first.
    #[inline(always)]
    fn branch(
        &self,
        walk: &mut Walk<impl Fn(&[Tip], &Tip) -> Option<u64>>,
        last: &Tip,
        ceiling: u64,
        cells: impl Iterator<Item = Cell>,
    ) -> Result<()> {
        let first = walk.waiting.len();
        for cell in cells {
            if walk.path.iter().any(|step| step.cell == cell) {
                continue;
            }
            self.put_off_steps(walk, last, cell);
            let newest = walk.waiting[first..].last().copied();
            if let Some((bound, tip)) = newest.filter(|&(bound, _)| bound >= ceiling) {
                walk.waiting.pop();
                self.follow(walk, &tip, bound)?;
                if walk.best >= Some(ceiling) {
                    break;
                }
            }
        }
        self.follow_waiting(walk, first)
    }

    /// Adds to `waiting` each step from `last` to `cell` that could beat the best path so far.
    #[inline(always)]
    fn put_off_steps(
        &self,
        walk: &mut Walk<impl Fn(&[Tip], &Tip) -> Option<u64>>,
        last: &Tip,
        cell: Cell,
    ) {
        let boosts = self.boosts.iter().take(MAX_BOOSTS).enumerate();
        let own: u32 = boosts.map(|(boost, &(at, _))| u32::from(at == cell) << boost).sum();
        let passed = last.passed | own;
        self.tiles(
            cell,
            last.end,
            #[inline(always)]
            |face, end, score| {
                let left = last.swaps_left.checked_sub(usize::from(face.is_swapped()));
                let Some(swaps_left) = left.filter(|&left| self.sweeps.leads_on(cell, end, left))
                else {
                    return;
                };
                let tip = Tip { cell, face, end, swaps_left, score: last.score.and(score), passed };
                let bound = (walk.bound)(&walk.path, &tip).filter(|&bound| Some(bound) > walk.best);
                walk.waiting.extend(bound.map(|bound| (bound, tip)));
            },
        );
    }

    /// Follows the steps that wait from index `first` on, best first, while they can still win.
    #[inline(always)]
    fn follow_waiting(
        &self,
        walk: &mut Walk<impl Fn(&[Tip], &Tip) -> Option<u64>>,
        first: usize,
    ) -> Result<()> {
        while let Some(best) = (first..walk.waiting.len()).max_by_key(|&at| walk.waiting[at].0) {
            let (bound, tip) = walk.waiting.swap_remove(best);
            if Some(bound) <= walk.best {
                break;
            }
            self.follow(walk, &tip, bound)?;
        }
        walk.waiting.truncate(first);
        Ok(())
    }

    /// Searches the paths that go on with `step`, whose `bound` is above the best so far.
    fn follow(
        &self,
        walk: &mut Walk<impl Fn(&[Tip], &Tip) -> Option<u64>>,
        step: &Tip,
        bound: u64,
    ) -> Result<()> {
        self.deadline.poll(64)?;
        let before = walk.path.last().map(|before| before.cell);
        walk.path.push(*step);
        if step.end == self.word.len() {
            walk.best = Some(bound);
            walk.path[..].clone_into(&mut walk.best_path);
        } else {
            let begins = self.sweeps.begins(step.end, step.swaps_left);
            if let Some(near) = self.neighbours.get(step.cell as usize) {
                self.branch(walk, step, bound, near.clone().and(begins).cells())?;
            } else {
                let tail: ArrayVec<Cell, 2> = before.into_iter().chain([step.cell]).collect();
                let onward = self.topology.onward(&tail).into_iter();
                self.branch(walk, step, bound, onward.filter(|&cell| begins.contains(cell)))?;
            }
        }
        walk.path.pop();
        Ok(())
    }

    fn best_with(&self, swaps: usize) -> Result<Option<(u64, Vec<Tip>)>> {
        self.search(
            swaps,
            self.bound(None),
            #[inline(always)]
            |_, step| Some(self.bound(Some(step))),
        )
    }
}

impl<Set: CellSet + 'static> Trace for SwapTracer<'_, Set> {
    fn exists(&mut self, word: &str) -> Result<bool> {
        Ok(self.prepare(word)? && self.search(self.swaps, 0, |_, _| Some(0))?.is_some())
    }

    fn may_go_on(&mut self, prefix: &str) -> Result<bool> {
        Ok(self.read(prefix)? && self.sweeps.can_go_on(self.word.len()))
    }

    fn best_total(&mut self, word: &str) -> Result<Option<u64>> {
        Ok(if self.prepare(word)? {
            self.best_with(self.swaps)?.map(|(total, _)| total)
        } else {
            None
        })
    }

    fn ceiling(&mut self, word: &str) -> Result<Option<u64>> {
        Ok(self.prepare(word)?.then(|| self.bound(None)))
    }

    fn best_path(&mut self, word: &str) -> Result<Option<Vec<FaceId>>> {
        let rules = self.rules;
        let length = letters::count(word);
        let points = |total| rules.points(length, total);
        let Some(most) = self.best_total(word)?.map(points) else { return Ok(None) };
        for swaps in 0..=self.swaps {
            if let Some((_, path)) =
                self.best_with(swaps)?.filter(|&(total, _)| points(total) == most)
            {
                return Ok(Some(path.iter().map(|step| step.face).collect()));
            }
        }
        unreachable!("a path with the most swaps allowed earns the most")
    }

    fn starts(&mut self, word: &str) -> Result<Vec<Cell>> {
        let mut starts = Vec::new();
        if self.prepare(word)? {
            for start in self.sweeps.begins(0, self.swaps).cells() {
                let may_pass =
                    |before: &[Tip], step: &Tip| !before.is_empty() || step.cell == start;
                let path =
                    self.search(self.swaps, 0, |before, step| may_pass(before, step).then_some(0))?;
                starts.extend(path.map(|_| start));
            }
        }
        Ok(starts)
    }

    fn cover(&mut self, word: &str) -> Result<Vec<Cell>> {
        let mut covered = Set::empty(self.topology.size());
        if !self.prepare(word)? {
            return Ok(Vec::new());
        }
        for goal in 0..self.topology.size() as Cell {
            self.deadline.poll(self.word.len() * (self.swaps + 1))?;
            let fits = |start: &usize| {
                (0..=self.swaps).any(|before| {
                    self.sweeps.is_open(goal, *start, before)
                        && self.sweeps.begins(*start, self.swaps - before).contains(goal)
                })
            };
            let Some(latest) =
                (0..self.word.len()).rev().find(fits).filter(|_| !covered.contains(goal))
            else {
                continue;
            };
            let distance = |cell| {
                self.topology.distance(self.topology.position(cell), self.topology.position(goal))
            };
            let may_pass = |before: &[Tip], step: &Tip| {
                before.iter().chain([step]).any(|step| step.cell == goal)
                    || step.end + distance(step.cell) <= latest + 1
            };
            if let Some((_, path)) =
                self.search(self.swaps, 0, |before, step| may_pass(before, step).then_some(0))?
            {
                path.iter().for_each(|step| covered.insert(step.cell));
            }
        }
        Ok(covered.cells().collect())
    }
}
