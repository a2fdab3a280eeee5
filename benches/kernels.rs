//! Sets each kernel beside plain backtracking, and shows what a partial path costs.
//!
//! `cargo bench -- WORD_LIST [OTHER_LIST...]` takes lists of one word a line. The first gets every
//! kind of board, and the others 4x4 boards of their own letters.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Instant;

use arrayvec::ArrayVec;
use wordgrid::board::{BoardSource, Boards};
use wordgrid::make::Dice;
use wordgrid::search::Engine;
use wordgrid::solve::Batch;
use wordgrid::{Board, Deadline, Dictionary, Game, Kernel, Language, Result, Reuse, Rules};

const ROUNDS: usize = 5;
const CELLS_PER_ROW: usize = 80_000;

/// Plain recursive backtracking, on the same kind of trie as the kernel's.
#[derive(Default)]
struct Backtracker {
    /// In breadth-first order: a bit for each letter that can follow, and the first child.
    nodes: Vec<(u64, u32)>,
    /// By node: `None` if it is no word, or else the last board on which it was found.
    last_seen: Vec<Option<u32>>,
    /// The bit of each letter.
    letters: BTreeMap<char, u64>,
    board: u32,
    /// By cell: the bits of its first letter and of any second. A used cell has no first.
    tiles: Vec<[u64; 2]>,
    neighbours: Vec<ArrayVec<u32, 8>>,
    words: u64,
    paths: u64,
}

impl Backtracker {
    fn new(words: &[String]) -> Self {
        let words: BTreeSet<Vec<char>> = words.iter().map(|word| word.chars().collect()).collect();
        let letters: BTreeSet<char> = words.iter().flatten().copied().collect();
        assert!(letters.len() <= 64, "this benchmark takes alphabets of up to 64 characters");
        let letters = letters.into_iter().zip((0..64).map(|rank| 1 << rank)).collect();
        let (mut this, words) = (Self { letters, ..Self::default() }, Vec::from_iter(words));
        let mut prefixes = vec![(&words[..], 0)];
        while let Some(&(words, depth)) = prefixes.get(this.nodes.len()) {
            let is_word = words[0].len() == depth;
            let (mut mask, first_child) = (0, prefixes.len() as u32);
            for longer in words[usize::from(is_word)..].chunk_by(|a, b| a[depth] == b[depth]) {
                mask |= this.letters[&longer[0][depth]];
                prefixes.push((longer, depth + 1));
            }
            this.nodes.push((mask, first_child));
            this.last_seen.push(is_word.then_some(0));
        }
        this
    }

    fn child(&self, node: u32, letter: u64) -> Option<u32> {
        let (mask, first_child) = self.nodes[node as usize];
        (mask & letter != 0).then(|| first_child + (mask & (letter - 1)).count_ones())
    }

    /// Gives the words and the partial paths on all of `boards`, which have one shape.
    fn solve(&mut self, boards: &[Board]) -> (u64, u64) {
        let topology = boards[0].topology();
        let cells = 0..topology.size() as u32;
        self.neighbours = cells.clone().map(|cell| topology.neighbours(cell)).collect();
        (self.words, self.paths) = (0, 0);
        for board in boards {
            self.board += 1;
            self.tiles.clear();
            for tile in board.tiles() {
                let buffer = &mut [0; 4];
                let mut bits =
                    tile.text(buffer).chars().filter_map(|c| self.letters.get(&c).copied());
                self.tiles.push([(); 2].map(|()| bits.next().unwrap_or(0)));
            }
            cells.clone().for_each(|cell| self.step(0, cell as usize));
        }
        (self.words, self.paths)
    }

    #[inline(always)]
    fn step(&mut self, node: u32, cell: usize) {
        let [first, second] = self.tiles[cell];
        let Some(node) = self.child(node, first) else { return };
        if let Some(node) = if second == 0 { Some(node) } else { self.child(node, second) } {
            self.tiles[cell][0] = 0;
            self.visit(node, cell);
            self.tiles[cell][0] = first;
        }
    }

    fn visit(&mut self, node: u32, cell: usize) {
        self.paths += 1;
        if let Some(seen) = &mut self.last_seen[node as usize] {
            self.words += u64::from(std::mem::replace(seen, self.board) != self.board);
        }
        let near = self.neighbours[cell].clone();
        near.iter().for_each(|&next| self.step(node, next as usize));
    }
}

/// One word list, ready for both sides.
struct Contest {
    dictionary: Arc<Dictionary>,
    backtracker: Backtracker,
    /// Letters as often as the list has them.
    faces: Vec<String>,
}

impl Contest {
    fn new(path: &str) -> Result<Self> {
        let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let words: Vec<_> = text.split_whitespace().map(|word| Language::ANY.fold(word)).collect();
        let sample = words.iter().step_by(words.len() / 300 + 1).flat_map(|word| word.chars());
        let faces = sample.filter(|c| c.is_alphabetic()).map(String::from).collect();
        let dictionary = Dictionary::from_words(&words, Language::ANY)?.into();
        Ok(Self { dictionary, backtracker: Backtracker::new(&words), faces })
    }

    /// Random boards, each of which has the `fixed` tiles somewhere.
    fn boards(&self, side: usize, fixed: &[&str]) -> Result<Vec<Board>> {
        let mut faces = vec![self.faces.clone(); side * side - fixed.len()];
        faces.extend(fixed.iter().map(|&tile| vec![tile.to_owned()]));
        let (dice, count) = (Dice::new(&faces)?, CELLS_PER_ROW / (side * side));
        let (mut codes, deadline) = (vec![0; count * dice.board_size()], &Deadline::never());
        dice.roll(1, &mut codes, deadline)?;
        let frame = Board::from_text(&"a".repeat(side * side), None, deadline)?;
        let boards = Boards::new(codes, &faces.concat(), frame)?;
        (0..count).map(|index| Ok(boards.read(index, deadline)?.into_owned())).collect()
    }

    fn race(&mut self, name: &str, boards: &[Board], rules: Rules) -> Result<()> {
        let game = Game::new(self.dictionary.clone(), rules, Reuse::Forbidden);
        let (kernels, mut paths) = (kernels(), 0);
        let mut best = vec![f64::INFINITY; 1 + kernels.len()];
        for _ in 0..ROUNDS {
            let words;
            (words, paths) = timed(&mut best[0], || self.backtracker.solve(boards));
            for (&kernel, best) in kernels.iter().zip(&mut best[1..]) {
                let engine = if kernel.has_fast_rows() { Engine::Group } else { Engine::Small };
                let mut batch = Batch::new(game.clone().with_engine(engine, kernel), 1);
                let totals =
                    timed(best, || batch.score(&boards, 0..boards.len(), &Deadline::never()))?;
                assert_eq!(
                    totals.iter().map(|totals| u64::from(totals.word_count)).sum::<u64>(),
                    words
                );
            }
        }
        print!("{name:24}{:8}{:14.1}", paths / boards.len() as u64, best[0] * 1e9 / paths as f64);
        for time in &best[1..] {
            print!("{:9.1} ({:4.1}x)", time * 1e9 / paths as f64, best[0] / time);
        }
        println!();
        Ok(())
    }
}

/// Lowers `best` to the time of `work`. It runs twice, as the other side has taken the cache.
fn timed<T>(best: &mut f64, mut work: impl FnMut() -> T) -> T {
    work();
    let start = Instant::now();
    let result = work();
    *best = best.min(start.elapsed().as_secs_f64());
    result
}

/// The fastest build of each kernel.
fn kernels() -> Vec<Kernel> {
    let mut kernels: Vec<_> = Kernel::available().collect();
    kernels.dedup_by_key(|kernel| kernel.name());
    kernels
}

fn main() -> Result<()> {
    let mut paths = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let mut contest = Contest::new(&paths.next().expect("name a word list, or run `make bench`"))?;
    print!("{:24}{:>8}{:>14}", "ns per partial path", "paths", "backtracking");
    kernels().iter().for_each(|kernel| print!("{:>17}", kernel.name()));
    println!();

    for side in [4, 5, 6, 8, 10, 30] {
        contest.race(&format!("{side}x{side}"), &contest.boards(side, &[])?, Rules::plain())?;
    }
    contest.race("4x4, a Qu tile", &contest.boards(4, &["qu"])?, Rules::plain())?;
    contest.race("4x4, a Th tile", &contest.boards(4, &["th"])?, Rules::plain())?;
    contest.race("4x4, two holes", &contest.boards(4, &[".", "."])?, Rules::plain())?;
    let values: Vec<_> = ('a'..='z').map(|c| (c.to_string(), u64::from(c) % 9)).collect();
    let bonuses = [((0, 0), "TL".into()), ((1, 2), "DW".into()), ((3, 1), "TW".into())];
    let boards = contest.boards(4, &[])?.into_iter().map(|board| board.with_bonuses(&bonuses));
    let valued = Rules::new(1, [1; _]).with_letter_values(&values);
    contest.race("4x4, values and bonuses", &boards.collect::<Result<Vec<_>>>()?, valued)?;

    for path in paths {
        let mut contest = Contest::new(&path)?;
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        contest.race(&format!("4x4, {name}"), &contest.boards(4, &[])?, Rules::plain())?;
    }
    Ok(())
}
