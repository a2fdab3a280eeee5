//! Holds batches, whose boards are searched in groups, to the naive solver.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use wordgrid::search::Engine;
use wordgrid::solve::Batch;
use wordgrid::{Board, Deadline, Dictionary, Error, Game, Kernel, Language, Place, Reuse, Rules};

use crate::naive::Case;
use crate::{PLAIN, SPECIAL, support};

/// A board's score, number of words and longest word.
type Brief = (u64, usize, Option<String>);

/// What a batch gives, and how many of its boards were in groups.
fn score(game: &Game, boards: &[Board]) -> ((Vec<Brief>, BTreeMap<String, u64>), usize) {
    let spelling = |word| game.dictionary().spelling(word);
    let mut batch = Batch::new(game.clone(), 1).counting_words();
    let all = batch.score(&boards, 0..boards.len(), &Deadline::never()).unwrap();
    let briefs = all.iter().map(|t| (t.score, t.word_count as usize, t.longest.map(spelling)));
    let counts = batch.word_counts().map(|(word, boards)| (spelling(word), boards));
    ((briefs.collect(), counts.collect()), batch.grouped())
}

/// Holds groups on every kernel to single boards, and gives how many boards were in groups.
fn check(game: &Game, boards: &[Board]) -> usize {
    let (expected, none) =
        score(&game.clone().with_engine(Engine::Small, Kernel::default()), boards);
    assert_eq!(none, 0);
    let mut grouped = Vec::from_iter(Kernel::available().map(|kernel| {
        let (found, grouped) = score(&game.clone().with_engine(Engine::Group, kernel), boards);
        assert_eq!(found, expected, "{kernel:?}");
        grouped
    }));
    grouped.dedup();
    assert_eq!(grouped.len(), 1);
    grouped[0]
}

fn game(words: impl IntoIterator<Item = impl AsRef<str>>, points: u64) -> Game {
    let dictionary = Dictionary::from_words(words, Language::ANY).unwrap();
    Game::new(dictionary, Rules::new(1, [points; _]), Reuse::Forbidden)
}

fn boards(texts: &[&str]) -> Vec<Board> {
    texts.iter().map(|text| Board::from_text(text, None, &Deadline::never()).unwrap()).collect()
}

/// Every kind of tile that a group takes.
const FIXED: &[&str] =
    &["a", "b", "c", "d", "e", "e", "h", "t", "u", "z", "q", "qu", "th", "я", "ab-", "-e", "."];

prop_compose! {
    /// Boards that differ only in their tiles, and whether they have no blank or either/or tile.
    fn batches()(
        (height, width) in select(&[(1, 1), (2, 2), (3, 3), (4, 4), (1, 17), (5, 5), (4, 8)][..]),
        tiles in select(&[PLAIN, FIXED, FIXED, SPECIAL][..]),
    )(
        grids in prop::collection::vec(prop::collection::vec(prop::collection::vec(select(tiles), width), height), 2..=8),
        (diagonals, wrap, reuse) in (prop::bool::weighted(0.7), prop::bool::weighted(0.3), prop::bool::weighted(0.2)),
        (min_length, q_is_qu) in (1..4_usize, any::<bool>()),
        words in prop::collection::btree_set("([abcdehtuя]|qu){1,5}", 0..60),
        walks in prop::collection::vec(prop::collection::vec(0..1000_usize, 1..9), 0..24),
        tiles in Just(tiles),
    ) -> (Vec<Case>, bool) {
        let mut case = Case { diagonals, wrap, reuse, min_length, q_is_qu, words, ..Case::default() };
        for (walk, rows) in walks.iter().zip(grids.iter().cycle()) {
            case.rows = rows.clone();
            case.add_walk(walk);
        }
        (grids.into_iter().map(|rows| Case { rows, ..case.clone() }).collect(), tiles != SPECIAL)
    }
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn groups_agree_with_the_naive_solver((cases, suits) in batches()) {
        let (mut briefs, mut counts) = (Vec::new(), BTreeMap::new());
        for case in &cases {
            let length = |word: &&String| word.chars().count();
            let is_found = |word: &&String| length(word) >= case.min_length && !case.routes(word).is_empty();
            let words = Vec::from_iter(case.words.iter().filter(is_found));
            words.iter().for_each(|&word| *counts.entry(word.clone()).or_insert(0) += 1);
            let score = words.iter().map(|word| 10 * length(word) as u64).sum();
            briefs.push((score, words.len(), words.into_iter().rev().max_by_key(length).cloned()));
        }
        let (game, boards) = (cases[0].game(), Vec::from_iter(cases.iter().map(|case| Board::clone(&case.board()))));
        prop_assert_eq!(score(&game, &boards).0, (briefs, counts));
        prop_assert!(check(&game, &boards) == boards.len() || !suits);
    }
}

#[test]
fn every_symbol_works_on_every_cell_of_every_board() {
    let alphabet = Vec::from_iter(('a'..='z').chain('α'..='ε'));
    let pairs = alphabet.iter().flat_map(|a| alphabet.iter().map(move |b| format!("{a}{b}")));
    let game = game(pairs, 1);
    for width in [4, 8] {
        let tiles = alphabet.iter().chain(&['.']).cycle();
        let text = |first: usize| {
            let cells =
                Vec::from_iter(tiles.clone().skip(first / 8 + first % 8 * 3).take(4 * width));
            Vec::from_iter(cells.chunks(width).map(|row| String::from_iter(row.iter().copied())))
                .join("/")
        };
        let texts = Vec::from_iter((0..8 * 32).map(text));
        assert_eq!(check(&game, &boards(&Vec::from_iter(texts.iter().map(String::as_str)))), 256);
    }
}

/// Each lane of the tally has room for only so many words and points.
#[test]
fn many_words_and_high_points_are_added_up() {
    let spell = |number: u32| {
        String::from_iter((0..5).map(|at| char::from(b'a' + (number >> (3 * at) & 7) as u8)))
    };
    let words = Vec::from_iter((0..1 << 15).map(spell));
    let boards = boards(&["abcdefgh/cefhgbad/hgadcfeb/dbegahcf"; 2]);
    for (points, grouped) in [(u16::MAX.into(), 2), (1 << 16, 0)] {
        let game = game(&words, points);
        assert!(score(&game, &boards).0.0[0].1 > 2 * 255 * 16);
        assert_eq!(check(&game, &boards), grouped);
    }
}

#[test]
fn words_of_every_length_are_scored() {
    let line = "abcdefghijklmnopqrstuvwxyzabcdef";
    for length in 1..=32 {
        let dictionary =
            Dictionary::from_words((1..=length).map(|end| &line[..end]), Language::ANY);
        let rules = Rules::new(1, std::array::from_fn(|length| (length * length) as u64));
        let game = Game::new(dictionary.unwrap(), rules, Reuse::Forbidden);
        let grouped = check(&game, &boards(&[&format!("{line}/")[..]; 2]));
        assert_eq!(grouped, if length < 31 { 2 } else { 0 }, "{length}");
    }
}

#[test]
fn what_a_group_cannot_take_goes_board_by_board() {
    let game = game(["ab", "abc", "cab", "aaaaaaaaaab"], 1);
    let plain = "abca/bcab/cabc/....";
    for odd in ["ab?a/bcab/cabc/....", "abc/cab", &"abc".repeat(12), &"a".repeat(16)] {
        for place in [0, 3, 7] {
            let mut texts = [plain; 16];
            texts[place] = odd;
            assert!((7..16).contains(&check(&game, &boards(&texts))), "{odd} at {place}");
        }
    }
    let straight =
        Vec::from_iter(boards(&[plain; 8]).into_iter().map(|board| board.with_straight(true)));
    assert_eq!(check(&game, &straight), 0);
    assert_eq!(check(&game.clone().with_swaps(1).unwrap(), &boards(&[plain; 8])), 0);
}

#[test]
fn boards_with_long_tiles_change_places_but_not_their_results() {
    let game = game(["ab", "qua", "aqua", "quab", "cab"], 1);
    let texts = ["abca", "[qu]aab", "cabb", "a[qu]ab", "abab", "cccc", "[qu]ccc"];
    let texts = Vec::from_iter(texts.into_iter().cycle().take(300));
    assert_eq!(check(&game, &boards(&texts)), 300);
}

#[test]
fn an_error_names_the_first_bad_board_of_a_group() {
    let mut boards = boards(&["abcd"; 16]);
    for place in [13, 11] {
        boards[place] = boards[place].clone().with_bonuses(&[((0, 0), "TW".into())]).unwrap();
    }
    let mut batch = Batch::new(game(["ab"], 1).with_engine(Engine::Group, Kernel::default()), 1);
    let error = batch.score(&&boards[..], 0..16, &Deadline::never()).unwrap_err();
    assert!(matches!(error, Error::At(Place::Board(11), _)), "{error}");
    assert_eq!(batch.grouped(), 11);
}
