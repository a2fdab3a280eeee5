//! Holds every engine, and every build of the kernel that this CPU has, to a naive solver.

mod groups;
mod naive;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;
use std::sync::Arc;

use naive::{Case, Cell, Route};
use proptest::prelude::*;
use proptest::sample::select;
use wordgrid::search::Engine;
use wordgrid::solve::Verdict;
use wordgrid::{
    Board, Deadline, Dictionary, Faces, Game, Kernel, Language, Reuse, Rules, Solution, Text, trace,
};

/// Each vector engine on every kernel, and the engine that has no kernel.
fn engines() -> impl Iterator<Item = (Engine, Kernel)> {
    let vector =
        Kernel::available().flat_map(|kernel| [(Engine::Small, kernel), (Engine::Large, kernel)]);
    vector.chain([(Engine::WordByWord, Kernel::default())])
}

/// The words and their points, alphabetically.
fn listed(solution: &Solution) -> Vec<(String, u64)> {
    let spelling = |index| solution.game().dictionary().spelling(solution.found()[index as usize]);
    let order = solution.alphabetical(&Deadline::never()).unwrap();
    order.iter().map(|&index| (spelling(index), solution.points(index))).collect()
}

fn paths(solution: &Solution) -> Vec<Vec<u32>> {
    let deadline = Deadline::never();
    let paths = solution.paths(solution.alphabetical(&deadline).unwrap(), &deadline).unwrap();
    paths.iter().map(|path| path.to_vec()).collect()
}

impl Case {
    /// Holds every engine to the naive solver, and gives the engines that answered for each.
    fn check(&self) -> BTreeSet<(Engine, Engine)> {
        let (board, game, deadline) = (self.board(), self.game(), Deadline::never());
        let mut expected = Vec::new();
        for word in &self.words {
            let routes = self.routes(word);
            self.check_tracing(word, &routes);
            let best = routes.iter().map(|route| self.points(word, route)).max();
            if let Some(points) = best.filter(|_| word.chars().count() >= self.min_length) {
                expected.push((word.clone(), points, routes));
            }
        }

        let words: Vec<_> =
            expected.iter().map(|(word, points, _)| (word.clone(), *points)).collect();
        let longest = words
            .iter()
            .rev()
            .map(|(word, _)| word.clone())
            .max_by_key(|word| word.chars().count());
        let through = |cell| {
            expected
                .iter()
                .filter(|(_, _, routes)| routes.iter().any(|route| route.cells.contains(&cell)))
                .count()
        };
        let counts: Vec<u32> = self.cells().map(|cell| through(cell) as u32).collect();
        let starts_on = |cell| {
            expected
                .iter()
                .filter(|(_, _, routes)| routes.iter().any(|route| route.cells[0] == cell))
                .count() as u32
        };
        let starts: Vec<_> = self.cells().map(starts_on).collect();
        let solution = game.clone().solve(board.clone(), &deadline).unwrap();
        let (first_paths, mut answered) = (paths(&solution), BTreeSet::new());
        for (engine, kernel) in engines() {
            let game = game.clone().with_engine(engine, kernel);
            let solution = game.clone().solve(board.clone(), &deadline).unwrap();
            let idle = counts.iter().filter(|&&count| count == 0).count();
            assert_eq!(
                game.totals_and_idle_cells(&board, &deadline),
                Ok((solution.totals(), idle)),
                "{engine:?}"
            );
            answered.insert((engine, solution.engine()));
            assert_eq!(paths(&solution), first_paths, "{engine:?} {kernel:?}");
            assert_eq!(solution.tile_counts(&deadline).unwrap(), counts, "{engine:?} {kernel:?}");
            if self.swaps == 0 {
                assert_eq!(solution.start_counts(&deadline).unwrap(), starts, "{engine:?}");
            }
            let totals = solution.totals();
            assert_eq!(listed(&solution), words, "{engine:?}");
            assert_eq!(
                totals.score,
                words.iter().map(|(_, points)| points).sum::<u64>(),
                "{engine:?}"
            );
            assert_eq!(totals.word_count as usize, words.len(), "{engine:?}");
            assert_eq!(
                totals.longest.map(|word| game.dictionary().spelling(word)),
                longest,
                "{engine:?}"
            );
        }

        for count in [1, 4] {
            let best = |solution: &Solution| {
                let best = solution.best(count, &deadline).unwrap().into_iter();
                Vec::from_iter(
                    best.map(|index| (solution.found()[index as usize], solution.points(index))),
                )
            };
            let pruned = game.clone().solve_for_best(board.clone(), count, &deadline).unwrap();
            assert_eq!(best(&pruned), best(&solution));
        }

        for ((word, points, routes), path) in expected.iter().zip(first_paths) {
            let path = self.positions(&path);
            let tiles = solution.tiles(solution.find(word).unwrap(), &deadline).unwrap();
            let reads: Vec<_> =
                tiles.into_iter().map(|tile| (tile.text, tile.is_swapped)).collect();
            let best = || routes.iter().filter(|route| self.points(word, route) == *points);
            let route = best().find(|route| route.cells == path && route.reads == reads);
            assert_eq!(
                route.map(Route::swaps),
                best().map(Route::swaps).min(),
                "{word} {path:?} {reads:?}"
            );
            let given: Vec<_> = path.iter().map(|&(r, c)| (r as i64, c as i64)).collect();
            assert_eq!(solution.check(word, Some(&given), &deadline), Ok(Verdict::Ok));
            let is_legal = routes.iter().any(|route| route.cells == path[1..]);
            let verdict = if is_legal { Verdict::Ok } else { Verdict::BadPath };
            assert_eq!(solution.check(word, Some(&given[1..]), &deadline), Ok(verdict));
        }
        answered
    }

    fn positions(&self, path: &[u32]) -> Vec<Cell> {
        let width = self.rows[0].len();
        path.iter().map(|&cell| (cell as usize / width, cell as usize % width)).collect()
    }

    /// Holds the functions that trace one word, which know no swaps, to its `routes`.
    fn check_tracing(&self, word: &str, routes: &[Route]) {
        let (deadline, rules) = (Deadline::never(), Rules::plain().with_q_is_qu(self.q_is_qu));
        let faces = Faces::new(&self.board(), Language::ANY, &rules, &deadline).unwrap();
        let unswapped = routes.iter().filter(|route| route.swaps() == 0);
        let expected: BTreeSet<_> = unswapped.map(|route| route.cells.clone()).collect();
        let exists = trace::word_exists(&faces, word, self.reuse(), &deadline);
        assert_eq!(exists, Ok(!expected.is_empty()), "{word}");
        let first = trace::find_path(&faces, word, self.reuse(), &deadline).unwrap();
        let mut all = trace::AllPaths::new(faces, word, self.reuse(), &deadline).unwrap();
        let all: Vec<_> = std::iter::from_fn(|| all.next(&deadline).unwrap()).collect();
        assert_eq!(all.first(), first.as_ref(), "{word}");
        let mut all: Vec<_> = all.iter().map(|path| self.positions(path)).collect();
        all.sort();
        assert_eq!(all, Vec::from_iter(expected), "{word}");
    }
}

const PLAIN: &[&str] = &["a", "b", "c", "d", "e", "h", "t", "u"];
const MIXED: &[&str] =
    &["a", "b", "c", "d", "e", "e", "h", "t", "u", "z", "q", "qu", "th", "ab", "я", "한", "."];
const WITH_BLANKS: &[&str] =
    &["a", "b", "c", "d", "e", "h", "t", "u", "th", "я", "한", "k", "l", ".", "?"];
const SPECIAL: &[&str] = &[
    "a", "b", "c", "d", "e", "h", "t", "u", "a|e", "q|t", "t|th|h", "a|ab|bc", "ab-", "e-", "-e",
    "-th", "c-|-d|u", "я|한", ".", "?",
];

prop_compose! {
    fn cases()(
        (height, width) in select(&[(1, 1), (1, 9), (2, 2), (3, 3), (4, 4), (4, 8), (3, 11), (8, 8), (5, 13), (11, 1), (2, 40)][..]),
        tiles in select(&[PLAIN, MIXED, WITH_BLANKS, SPECIAL, SPECIAL][..]),
    )(
        rows in prop::collection::vec(prop::collection::vec(select(tiles), width), height),
        (diagonals, wrap, reuse) in (prop::bool::weighted(0.7), prop::bool::weighted(0.3), prop::bool::weighted(0.3)),
        (min_length, q_is_qu, has_multipliers) in (1..4_usize, any::<bool>(), any::<bool>()),
        (straight, swaps) in (prop::bool::weighted(0.2), select(&[0, 0, 0, 0, 0, 1, 1, 2][..])),
        mut values in prop::collection::btree_map((0..height, 0..width), 0..30_u64, 0..3),
        bonuses in prop::option::of(prop::collection::btree_map((0..height, 0..width), select(&["DL", "TL", "DW", "TW", "DL+TW"][..]), 0..6)),
        words in prop::collection::btree_set("([abcdehtuя한']|qu){1,5}", 0..60),
        walks in prop::collection::vec(prop::collection::vec(0..1000_usize, 1..12), 0..25),
        // More characters than a node has children push the board's own into runs of symbols.
        crowd in select(&[0, 0, 28, 1000][..]),
    ) -> Case {
        let is_tile = |&((row, column), _): &(Cell, _)| rows[row][column] != ".";
        let bonuses = bonuses.map(|bonuses| bonuses.into_iter().filter(is_tile).collect());
        values.retain(|&(row, column), _| rows[row][column] != ".");
        // The naive solver is too slow for two swaps on the larger boards.
        let swaps = if reuse { 0 } else { swaps.min(if rows.concat().len() > 16 { 1 } else { 2 }) };
        let mut case = Case {
            rows, diagonals, wrap, straight, reuse, swaps, min_length, q_is_qu, bonuses, values,
            has_multipliers, words,
        };
        walks.iter().for_each(|walk| case.add_walk(walk));
        let ideographs: Vec<char> = ('一'..).take(crowd).collect();
        case.words.extend(ideographs.chunks(4).map(|four| String::from_iter(four).repeat(if crowd < 99 { 30 } else { 3 })));
        case
    }
}

proptest! {
    #![proptest_config(support::seeded(500))]

    #[test]
    fn engines_agree_with_the_naive_solver(case in cases()) {
        case.check();
    }
}

fn plain_case(rows: &[&'static str], words: &[&str]) -> Case {
    let tiles = |row: &'static str| (0..row.len()).map(|at| &row[at..=at]).collect();
    let (rows, words) = (
        rows.iter().copied().map(tiles).collect(),
        words.iter().map(|&word| word.into()).collect(),
    );
    Case { rows, diagonals: true, min_length: 1, words, ..Case::default() }
}

#[test]
fn a_long_path_may_not_return_to_a_cell_that_the_large_search_forgot() {
    plain_case(&["abcd", "gfe."], &["abcdefa", "abcdefg", "abcdefga"]).check();
}

#[test]
fn each_engine_answers_the_boards_that_it_is_for() {
    use Engine::*;
    let answers =
        |engines: [Engine; 3]| [Small, Large, WordByWord].into_iter().zip(engines).collect();
    let small = plain_case(&["pers", "latg", "si?e", "ters"], &["plan", "strip", "emu"]);
    assert_eq!(small.check(), answers([Small, Large, WordByWord]));
    let with_bonus = Case { bonuses: Some(vec![((0, 0), "TW")]), ..small };
    assert_eq!(with_bonus.check(), answers([Small, Large, WordByWord]));
    assert_eq!(Case { swaps: 2, ..with_bonus.clone() }.check(), answers([WordByWord; 3]));
    assert_eq!(Case { reuse: true, ..with_bonus }.check(), answers([Large, Large, WordByWord]));
    assert_eq!(plain_case(&["abcdefgh"; 8], &["abc"]).check(), answers([Small, Large, WordByWord]));
    assert_eq!(plain_case(&["abcde"; 13], &["abc"]).check(), answers([Large, Large, WordByWord]));
    assert_eq!(plain_case(&["aaaa"; 3], &["aaaaaaaab"]).check(), answers([WordByWord; 3]));
}

#[test]
fn a_path_prefers_straight_steps_on_any_board() {
    let path_of = |case: Case| paths(&case.game().solve(case.board(), &Deadline::never()).unwrap());
    assert_eq!(path_of(plain_case(&["xa", "bb"], &["ab"])), [[1, 3]]);
    let wrapped = Case { wrap: true, ..plain_case(&["xbxx", "axxb", "xxxx"], &["ab"]) };
    assert_eq!(path_of(wrapped), [[4, 7]]);
}

#[test]
fn a_lone_q_is_qu_only_if_the_rules_say_so() {
    for (q_is_qu, word) in [(true, "quit"), (false, "qit")] {
        let case = Case { q_is_qu, ..plain_case(&["qi", "t."], &["qit", "quit"]) };
        case.check();
        let solution = case.game().solve(case.board(), &Deadline::never()).unwrap();
        assert_eq!(listed(&solution), [(word.into(), 10 * word.len() as u64)]);
    }
}

/// A huge board on which all paths for a word score the same is scored by the words' letters.
#[test]
fn a_swap_earns_the_bonus_under_a_tile_that_is_worth_nothing() {
    let mut rows = vec![vec!["."; 65]; 65];
    rows[0][0] = "b";
    let bonuses = Some(vec![((0, 0), "TL")]);
    let case = Case { rows, bonuses, swaps: 1, ..plain_case(&[], &["a", "b"]) };
    case.check();
    let solution = case.game().solve(case.board(), &Deadline::never()).unwrap();
    assert_eq!(listed(&solution), [("a".into(), 10 + 3 * 6), ("b".into(), 10)]);
}

/// A thread tells boards apart by a 16-bit stamp, so a stale one could hide a word.
#[test]
fn words_are_found_again_when_the_stamp_wraps_around() {
    let words = ["ab", "cd"];
    let (game, deadline) = (plain_case(&[], &words).game(), Deadline::never());
    let [rare, common] = words.map(|row| plain_case(&[row], &[]).board());
    for gap in 65_533..65_537 {
        for board in [&rare].into_iter().chain(std::iter::repeat_n(&common, gap)).chain([&rare]) {
            assert_eq!(
                game.clone().solve(board.clone(), &deadline).unwrap().totals().word_count,
                1
            );
        }
    }
}

#[test]
fn every_symbol_works_on_every_cell() {
    let alphabet = "a b c d e f g h i j k l m n o p q r s t u v w x y z α β γ δ ε";
    let tiles: Vec<_> = alphabet.split(' ').chain(["?", "."]).collect();
    for (side, first) in [4, 5, 8].into_iter().flat_map(|side| (0..33).map(move |at| (side, at))) {
        let cells: Vec<_> = tiles.iter().copied().cycle().skip(first).take(side * side).collect();
        let rows = cells.chunks(side).map(<[_]>::to_vec).collect();
        let mut case = Case { rows, ..plain_case(&[], &[&alphabet.replace(' ', "")]) };
        (0..side * side).for_each(|cell| case.add_walk(&[cell, cell + first, first, 0]));
        case.check();
    }
}

#[test]
fn boards_with_many_paths_for_few_words() {
    let words = ["aaaaaaa", "aaaaaaab", "baaaaaa", "aaabaaa", "aaaaaaaaa", "aabab", "abababa"];
    for reuse in [false, true] {
        let bonuses = Some(vec![((0, 0), "TW"), ((2, 1), "DL"), ((1, 2), "DW")]);
        Case {
            reuse,
            bonuses,
            ..plain_case(&["aaa", "aaa", "aab"], &words[..if reuse { 4 } else { 7 }])
        }
        .check();
    }
}

/// A function that gives so many more letters from `a` to `t`.
fn random_letters() -> impl FnMut(usize) -> String {
    let mut state = 1_u64;
    move |count| {
        let mut letter = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            char::from(b'a' + (state >> 33) as u8 % 20)
        };
        (0..count).map(|_| letter()).collect()
    }
}

#[test]
fn pruning_a_large_board_loses_no_word() {
    let mut letters = random_letters();
    let words: Vec<_> = (0..3000).map(|index| letters(3 + index % 7)).collect();
    let deadline = Deadline::never();
    let board = Arc::new(Board::from_text(&letters(160 * 160), None, &deadline).unwrap());
    let game = Game::new(
        Dictionary::from_words(words, Language::ANY).unwrap(),
        Rules::plain(),
        Reuse::Forbidden,
    );
    let solve = |engine, kernel| {
        let solution =
            game.clone().with_engine(engine, kernel).solve(board.clone(), &deadline).unwrap();
        assert_eq!(solution.engine(), engine);
        listed(&solution)
    };
    let expected = solve(Engine::WordByWord, Kernel::default());
    assert!((1000..2900).contains(&expected.len()));
    Kernel::available().for_each(|kernel| assert_eq!(solve(Engine::Large, kernel), expected));

    // Tile counts are settled band by band, which must allow for joined edges.
    let wrapped = Arc::new(Board::clone(&board).with_neighbours(true, true));
    let [swept, traced] = [Engine::Large, Engine::WordByWord].map(|engine| {
        let solution = game
            .clone()
            .with_engine(engine, Kernel::default())
            .solve(wrapped.clone(), &deadline)
            .unwrap();
        (solution.tile_counts(&deadline), solution.start_counts(&deadline))
    });
    assert!(swept == traced);

    let faces = game.faces(&board, &deadline).unwrap();
    let solve = |kernel| {
        game.clone().with_engine(Engine::Large, kernel).solve(board.clone(), &deadline).unwrap()
    };
    let solution = solve(Kernel::default());
    Kernel::available().for_each(|kernel| assert_eq!(paths(&solve(kernel)), paths(&solution)));
    for ((word, _), path) in expected.iter().zip(paths(&solution)) {
        assert!(
            word.chars()
                .map(Text::Char)
                .eq(path.iter().flat_map(|&cell| faces.on(cell)).map(|face| face.text))
        );
        assert!(
            path.windows(2).all(|step| faces.topology().neighbours(step[0]).contains(&step[1]))
        );
    }
}

#[test]
fn threads_on_one_board_find_what_one_does() {
    let mut letters = random_letters();
    let words: Vec<_> = (0..3000).map(|index| letters(3 + index % 9)).collect();
    let dictionary = Arc::new(Dictionary::from_words(words, Language::ANY).unwrap());
    let deadline = Deadline::never();
    let board = Board::from_text(&letters(300 * 300), None, &deadline).unwrap();
    let bonuses = Vec::from_iter((0..300).map(|at| ((at, at * 7 % 300), "TW".into())));
    let scored = Case { bonuses: Some(Vec::new()), has_multipliers: true, ..plain_case(&[], &[]) };
    let games = [
        (Rules::plain(), board.clone().with_neighbours(true, true)),
        (scored.game().rules().clone(), board.with_bonuses(&bonuses).unwrap()),
    ];
    for (rules, board) in games {
        let game = Game::new(dictionary.clone(), rules, Reuse::Forbidden);
        let solve = |kernel, threads| {
            let game = game.clone().with_engine(Engine::Large, kernel).with_threads(Some(threads));
            let solution = game.solve(board.clone().into(), &deadline).unwrap();
            assert_eq!(solution.engine(), Engine::Large);
            listed(&solution)
        };
        let expected = solve(Kernel::default(), 1);
        assert!((1000..2900).contains(&expected.len()));
        Kernel::available().for_each(|kernel| assert_eq!(solve(kernel, 3), expected));
        assert_eq!(solve(Kernel::default(), 2), expected);
    }
}

proptest! {
    #![proptest_config(support::seeded(300))]

    /// Few letters and long words reach the parts of the tracer that ordinary words never need.
    #[test]
    fn long_words_of_two_letters(
        (tiles, width) in select(&[(12, 3), (12, 4), (130, 65), (128, 64), (70, 1), (81, 9)][..])
            .prop_flat_map(|(size, width)| (prop::collection::vec(select(&["a", "a", "a", "b", "."][..]), size), Just(width))),
        (diagonals, wrap) in (any::<bool>(), prop::bool::weighted(0.2)),
        words in prop::collection::vec("[aaab]{6,12}|(a|a|a|a|b){25,60}", 8),
    ) {
        let rows = tiles.chunks(width).map(<[_]>::to_vec).collect();
        let case = Case { rows, diagonals, wrap, ..plain_case(&[], &[]) };
        let deadline = Deadline::never();
        let faces = case.game().faces(&case.board(), &deadline).unwrap();
        for word in &words {
            let has = |c: char, cell: &Cell| case.rows[cell.0][cell.1].starts_with(c);
            let (mut open, mut ends) = (BTreeSet::from_iter(case.cells()), Vec::new());
            for c in word.chars() {
                ends = open.into_iter().filter(|cell| has(c, cell)).collect();
                open = ends.iter().flat_map(|&cell| case.neighbours(cell)).collect();
            }
            prop_assert_eq!(trace::word_exists(&faces, word, Reuse::Allowed, &deadline), Ok(!ends.is_empty()));
            let path = trace::find_path(&faces, word, Reuse::Allowed, &deadline).unwrap().unwrap_or_default();
            let path: Vec<Cell> = path.iter().map(|&cell| (cell as usize / width, cell as usize % width)).collect();
            prop_assert_eq!(path.len(), if ends.is_empty() { 0 } else { word.len() });
            prop_assert!(word.chars().zip(&path).all(|(c, cell)| has(c, cell)));
            prop_assert!(path.windows(2).all(|step| case.neighbours(step[0]).contains(&step[1])));
            if tiles.len() <= 12 && !(wrap && diagonals) {
                let exists = trace::word_exists(&faces, word, Reuse::Forbidden, &deadline);
                prop_assert_eq!(exists, Ok(!case.routes(word).is_empty()), "{}", word);
            }
        }
    }
}
