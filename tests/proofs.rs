//! Holds the bound of a proof to brute force. With a board's own value as the mark, a bound that is
//! too low by one loses that board.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use wordgrid::make::{Objective, Template};
use wordgrid::prove::{Filling, Goal, Proof, Unit};
use wordgrid::{Board, Deadline, Dictionary, Game, Language, Reuse, Rules};

const LETTERS: &[&[&str]] =
    &[&["a", "b", "c"], &["a", "b", "q", "u"], &["a", "b", "x\u{301}", "한"], &["a"]];
/// Mostly free cells. No two tiles here have the same faces.
const TILES: &[&str] =
    &["?", "?", "?", "?", "?", "?", "?", ".", "a", "b", "ab", "a|b", "b|ba", "a-", "-b", "qu", "z"];
const MAX_FREE_CELLS: usize = 5;

#[derive(Debug)]
struct Case {
    width: usize,
    tiles: Vec<&'static str>,
    diagonals: bool,
    wrap: bool,
    straight: bool,
    words: Vec<String>,
    min_length: usize,
    points: Vec<u64>,
    q_is_qu: bool,
    counts_words: bool,
    second_group: Option<u64>,
    max_edges: usize,
}

impl Case {
    /// The template, with `letters` on its free cells.
    fn board<'a>(&self, mut letters: impl Iterator<Item = &'a str>) -> Arc<Board> {
        let mut write = |tile: &&str| match if *tile == "?" { letters.next() } else { Some(*tile) }
        {
            None => "?".into(),
            Some(".") => ".".into(),
            Some(text) => format!("[{text}]"),
        };
        let rows = self.tiles.chunks(self.width);
        let text: String =
            rows.map(|row| row.iter().map(&mut write).collect::<String>() + "/").collect();
        let board = Board::from_text(&text, None, &Deadline::never()).unwrap();
        board.with_neighbours(self.diagonals, self.wrap).with_straight(self.straight).into()
    }

    fn free_cells(&self) -> Vec<usize> {
        (0..self.tiles.len()).filter(|&cell| self.tiles[cell] == "?").collect()
    }

    /// The least of the rotations and mirrors of `letters` that keep the template.
    fn canonical(&self, letters: &[u8]) -> Vec<u8> {
        let (width, height, free) = (self.width, self.tiles.len() / self.width, self.free_cells());
        let images = (0..if width == height { 8 } else { 4 }).filter_map(|symmetry| {
            let image = |cell: usize| {
                let row = [cell / width, height - 1 - cell / width][symmetry & 1];
                let column = [cell % width, width - 1 - cell % width][symmetry >> 1 & 1];
                if symmetry < 4 { row * width + column } else { column * width + row }
            };
            let keeps = (0..self.tiles.len()).all(|at| self.tiles[at] == self.tiles[image(at)]);
            let letter = |&cell: &usize| letters[free.binary_search(&image(cell)).unwrap()];
            keeps.then(|| free.iter().map(letter).collect())
        });
        images.min().unwrap()
    }

    /// Sorted, and with any repeats.
    fn all_canonical(&self, fillings: &[Filling]) -> Vec<Filling> {
        let mut all: Vec<_> =
            fillings.iter().map(|(value, letters)| (*value, self.canonical(letters))).collect();
        all.sort();
        all
    }

    fn check(&self) {
        let deadline = Deadline::never();
        let words = Dictionary::from_words(self.words.iter().map(String::as_str), Language::ANY);
        let points = std::array::from_fn(|length| self.points[length % self.points.len()]);
        let rules = Rules::new(self.min_length, points).with_q_is_qu(self.q_is_qu);
        let game = Game::new(words.unwrap(), rules, Reuse::Forbidden);
        let objective: Objective = match self.counts_words {
            true => |totals| totals.word_count as u64,
            false => |totals| totals.score,
        };
        let template = Template::new(&self.board([].into_iter()), game.clone(), &deadline).unwrap();
        let proof = Proof::new(&template, objective, self.second_group, &deadline).unwrap();
        let proof = proof.with_max_edges(self.max_edges);

        let (count, free) = (proof.letters().len(), self.free_cells().len() as u32);
        let solve = |number: usize| {
            let letters: Vec<_> =
                (0..free).map(|at| (number / count.pow(at) % count) as u8).collect();
            let board = self.board(letters.iter().map(|&at| &*proof.letters()[usize::from(at)]));
            (objective(&game.clone().solve(board, &deadline).unwrap().totals()), letters)
        };
        let all: Vec<Filling> = (0..count.pow(free)).map(solve).collect();
        let unit_of = |letters: &[u8]| -> Unit {
            let group = |letter: u8| (proof.second_group() >> letter & 1) as Unit;
            letters.iter().enumerate().map(|(cell, &letter)| group(letter) << cell).sum()
        };

        let mut covered = Vec::new();
        for unit in proof.units() {
            let own: Vec<_> = all.iter().filter(|(_, at)| unit_of(at) == unit).cloned().collect();
            let mut own = self.all_canonical(&own);
            own.dedup();
            let part = proof.whole(unit);
            let run = |goal| self.all_canonical(&proof.run(&part, goal, &deadline).unwrap());
            let reaching = |mark| &own[own.partition_point(|&(value, _)| value < mark)..];
            let values = BTreeSet::from_iter(own.iter().map(|&(value, _)| value));
            let best = *values.last().unwrap();
            for &mark in values.iter().rev().step_by(values.len().div_ceil(12)) {
                assert_eq!(run(Goal::AtLeast(mark)), reaching(mark), "unit {unit}, mark {mark}");
            }
            for mark in [0, best] {
                assert_eq!(run(Goal::Best(mark)), reaching(best), "unit {unit}, mark {mark}");
            }
            assert_eq!(run(Goal::Best(best + 1)), []);
            covered.extend(own);
        }
        // Between them, the units have each board once.
        let mut expected = self.all_canonical(&all);
        expected.dedup();
        covered.sort();
        assert_eq!(covered, expected);
    }
}

prop_compose! {
    fn cases()(
        (height, width) in select(&[(1, 1), (1, 5), (2, 2), (2, 3), (3, 2), (3, 3), (2, 4)][..]),
        (letters, choice) in (select(LETTERS), select(&[TILES, TILES, &["?"]][..])),
    )(
        mut tiles in prop::collection::vec(select(choice), height * width),
        width in Just(width),
        (diagonals, wrap, straight) in (prop::bool::weighted(0.7), prop::bool::weighted(0.3), prop::bool::weighted(0.2)),
        // With few words the bound is exact, so any fault in it shows.
        words in prop_oneof![Just(4_usize), Just(20), Just(150)].prop_flat_map(move |most| {
            prop::collection::vec(prop::collection::vec(select(letters), 1..7), 1..most)
        }),
        (min_length, q_is_qu, counts_words) in (1..4_usize, any::<bool>(), prop::bool::weighted(0.3)),
        points in prop_oneof![Just(4_u64), Just(1 << 17), Just(1 << 40)].prop_flat_map(|most| {
            prop::collection::vec(prop_oneof![0..3_u64, 0..most], 1..8)
        }),
        second_group in prop::option::of(any::<u64>()),
        max_edges in select(&[1, 150, usize::MAX, usize::MAX][..]),
    ) -> Case {
        tiles.iter_mut().filter(|tile| **tile == "?").skip(MAX_FREE_CELLS).for_each(|tile| *tile = "a");
        // A board needs a tile.
        if tiles.iter().all(|&tile| tile == ".") {
            tiles[0] = "?";
        }
        let words = words.iter().map(|word| word.concat()).collect();
        Case {
            width, tiles, diagonals, wrap, straight, words, min_length, points, q_is_qu,
            counts_words, second_group, max_edges,
        }
    }
}

/// One of 63 letters.
fn ideograph(letter: u8) -> char {
    char::from_u32(0x4e00 + u32::from(letter)).unwrap()
}

/// Holds a row of 16 cells and 63 letters, the widest terms there are, to the solver. Only a board
/// with one of the `words` on it scores, and words of 15 letters or more leave few such boards.
fn check_a_long_row(words: &[Vec<u8>], points: [u64; 2]) {
    let deadline = Deadline::never();
    let text = |letters: &[u8]| letters.iter().copied().map(ideograph).collect::<String>();
    let alphabet = (0..63).map(|letter| text(&[letter]));
    let texts: Vec<_> = words.iter().map(|word| text(word)).chain(alphabet).collect();
    let dictionary = Dictionary::from_words(texts.iter().map(String::as_str), Language::ANY);
    let rules = Rules::new(15, std::array::from_fn(|length| points[length % 2]));
    let game = Game::new(dictionary.unwrap(), rules, Reuse::Forbidden);
    let board = |text: &str| Arc::new(Board::from_text(text, Some((1, 16)), &deadline).unwrap());
    let template = Template::new(&board(&"?".repeat(16)), game.clone(), &deadline).unwrap();
    let proof = Proof::new(&template, |totals| totals.score, Some(0), &deadline).unwrap();

    let mut scores = BTreeMap::new();
    for (word, letter) in words.iter().flat_map(|word| (0..63).map(move |letter| (word, letter))) {
        for mut row in [[word, &[letter][..]].concat(), [&[letter][..], word].concat()] {
            row.truncate(16);
            let score = game.clone().solve(board(&text(&row)), &deadline).unwrap().totals().score;
            scores.insert(row.iter().rev().copied().collect::<Vec<_>>().min(row), score);
        }
    }
    for &mark in BTreeSet::from_iter(scores.values().filter(|&&score| score > 0)) {
        let mut found = proof.run(&proof.whole(0), Goal::AtLeast(mark), &deadline).unwrap();
        found.sort_by(|a, b| a.1.cmp(&b.1));
        let reaching = scores.iter().filter(|&(_, &score)| score >= mark);
        assert_eq!(found, Vec::from_iter(reaching.map(|(row, &score)| (score, row.clone()))));
    }
}

prop_compose! {
    /// Pieces of one row, some reversed or with a letter changed, so that they share boards.
    fn long_words()(
        row in prop::collection::vec(select(&[0_u8, 31, 62][..]), 16),
        changes in prop::collection::vec((0..3_usize, 0..40_usize, 0..63_u8, any::<bool>()), 1..12),
    ) -> Vec<Vec<u8>> {
        let word = |(piece, at, letter, is_reversed): (usize, usize, u8, bool)| {
            let mut word = [&row[..], &row[1..], &row[..15]][piece].to_vec();
            word.get_mut(at).into_iter().for_each(|old| *old = letter);
            if is_reversed {
                word.reverse();
            }
            word
        };
        changes.into_iter().map(word).collect()
    }
}

proptest! {
    #![proptest_config(support::seeded(20))]

    #[test]
    fn the_widest_terms_lose_no_board(
        words in long_words(),
        points in prop::array::uniform2(prop_oneof![1..4_u64, 1..1_u64 << 20]),
    ) {
        check_a_long_row(&words, points);
    }
}

proptest! {
    #![proptest_config(support::seeded(150))]

    #[test]
    fn no_unit_loses_a_board(case in cases()) {
        case.check();
    }
}
