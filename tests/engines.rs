//! Holds every engine, and every build of the kernel that this CPU has, to a naive solver.

mod support;

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use wordgrid::board::BoardBuilder;
use wordgrid::search::Engine;
use wordgrid::solve::Verdict;
use wordgrid::{
    Board, Deadline, Dictionary, Face, Game, Kernel, Language, Reuse, Rules, Solution, trace,
};

type Cell = (usize, usize);

/// A board and its rules in the plainest form. Every character is a letter.
#[derive(Clone, Debug)]
struct Case {
    rows: Vec<Vec<&'static str>>,
    diagonals: bool,
    wrap: bool,
    reuse: bool,
    min_length: usize,
    q_is_qu: bool,
    /// `None` for rules without letter values.
    bonuses: Option<Vec<(Cell, &'static str)>>,
    words: BTreeSet<String>,
}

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

fn value(c: char) -> u64 {
    u64::from(c) % 7
}

impl Case {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows.len())
            .flat_map(|row| (0..self.rows[0].len()).map(move |column| (row, column)))
    }

    /// What the tile on a cell spells.
    fn text(&self, (row, column): Cell) -> &'static str {
        let tile = self.rows[row][column];
        if tile == "q" && self.q_is_qu { "qu" } else { tile }
    }

    fn reuse(&self) -> Reuse {
        if self.reuse { Reuse::Allowed } else { Reuse::Forbidden }
    }

    fn neighbours(&self, (row, column): Cell) -> BTreeSet<Cell> {
        let along = |at: usize, size: usize| {
            let near = [at + size - 1, at + size, at + size + 1].into_iter();
            near.filter(move |&to| self.wrap || (size..2 * size).contains(&to))
                .map(move |to| to % size)
        };
        let all = along(row, self.rows.len())
            .flat_map(|r| along(column, self.rows[0].len()).map(move |c| (r, c)));
        all.filter(|&(r, c)| (r, c) != (row, column) && (self.diagonals || r == row || c == column))
            .collect()
    }

    fn extend(&self, path: &mut Vec<Cell>, cell: Cell, word: &str, paths: &mut Vec<Vec<Cell>>) {
        let rest = match self.text(cell) {
            "?" => word.strip_prefix(char::is_alphabetic),
            tile => word.strip_prefix(tile),
        };
        let Some(rest) = rest.filter(|_| self.reuse || !path.contains(&cell)) else { return };
        path.push(cell);
        if rest.is_empty() {
            paths.push(path.clone());
        } else {
            self.neighbours(cell).into_iter().for_each(|next| self.extend(path, next, rest, paths));
        }
        path.pop();
    }

    fn paths(&self, word: &str) -> Vec<Vec<Cell>> {
        let mut paths = Vec::new();
        self.cells().for_each(|cell| self.extend(&mut Vec::new(), cell, word, &mut paths));
        paths
    }

    fn points(&self, word: &str, path: &[Cell]) -> u64 {
        let (mut sum, mut factor) = (0, 1);
        for &cell in path {
            let Some(bonuses) = &self.bonuses else { break };
            let bonus = bonuses.iter().find(|(at, _)| *at == cell).map_or("", |(_, name)| name);
            let times = if bonus.starts_with('D') { 2 } else { 3 };
            let tile: u64 = self.text(cell).chars().filter(|&c| c != '?').map(value).sum();
            sum += tile * if bonus.ends_with('L') { times } else { 1 };
            factor *= if bonus.ends_with('W') { times } else { 1 };
        }
        sum * factor + 10 * word.chars().count() as u64
    }

    fn board(&self) -> Arc<Board> {
        let mut builder = BoardBuilder::default();
        for row in &self.rows {
            row.iter().for_each(|tile| builder.push(tile).unwrap());
            builder.end_row().unwrap();
        }
        let bonuses = self.bonuses.iter().flatten();
        let bonuses: Vec<_> =
            bonuses.map(|&((r, c), name)| ((r as i64, c as i64), name.into())).collect();
        let board = builder.finish(None).unwrap().with_neighbours(self.diagonals, self.wrap);
        board.with_bonuses(&bonuses).unwrap().into()
    }

    fn game(&self) -> Game {
        let chars: BTreeSet<char> = self.words.iter().flat_map(|word| word.chars()).collect();
        let values: Vec<_> = chars.into_iter().map(|c| (c.to_string(), value(c))).collect();
        let mut rules =
            Rules::new(self.min_length, std::array::from_fn(|length| 10 * length as u64));
        if self.bonuses.is_some() {
            rules = rules.with_letter_values(&values);
        }
        let dictionary = Dictionary::from_words(&self.words, Language::Any).unwrap();
        Game::new(dictionary, rules.with_q_is_qu(self.q_is_qu), self.reuse())
    }

    /// Holds every engine to the naive solver, and gives the engines that answered for each.
    fn check(&self) -> BTreeSet<(Engine, Engine)> {
        let (board, game, deadline) = (self.board(), self.game(), Deadline::never());
        let position =
            |&cell: &u32| (cell as usize / self.rows[0].len(), cell as usize % self.rows[0].len());
        let (faces, mut expected) = (game.faces(&board, &deadline).unwrap(), Vec::new());
        for word in &self.words {
            let paths = self.paths(word);
            let exists = trace::word_exists(&faces, word, self.reuse(), &deadline);
            assert_eq!(exists, Ok(!paths.is_empty()), "{word}");
            let path = trace::find_path(&faces, word, self.reuse(), &deadline).unwrap();
            assert!(path.map_or(paths.is_empty(), |path| {
                paths.contains(&path.iter().map(position).collect())
            }));
            let best = paths.iter().map(|path| self.points(word, path)).max();
            if let Some(points) = best.filter(|_| word.chars().count() >= self.min_length) {
                expected.push((word.clone(), points, paths));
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
                .filter(|(_, _, paths)| paths.iter().any(|path| path.contains(&cell)))
                .count()
        };
        let counts: Vec<u32> = self.cells().map(|cell| through(cell) as u32).collect();
        let solution = game.clone().solve(board.clone(), &deadline).unwrap();
        let (first_paths, mut answered) = (paths(&solution), BTreeSet::new());
        for (engine, kernel) in engines() {
            let solution =
                game.clone().with_engine(engine, kernel).solve(board.clone(), &deadline).unwrap();
            answered.insert((engine, solution.engine()));
            assert_eq!(paths(&solution), first_paths, "{engine:?} {kernel:?}");
            assert_eq!(solution.tile_counts(&deadline).unwrap(), counts, "{engine:?} {kernel:?}");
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

        for ((word, points, paths), path) in expected.iter().zip(first_paths) {
            let path: Vec<_> = path.iter().map(position).collect();
            assert!(
                paths.contains(&path) && self.points(word, &path) == *points,
                "{word} {path:?}"
            );
            let given: Vec<_> = path.iter().map(|&(r, c)| (r as i64, c as i64)).collect();
            assert_eq!(solution.check(word, Some(&given), &deadline), Ok(Verdict::Ok));
            assert_eq!(solution.check(word, Some(&given[1..]), &deadline), Ok(Verdict::BadPath));
        }
        answered
    }

    /// Adds the text of a walk that may cross itself, so that long words are found or just missed.
    fn add_walk(&mut self, choices: &[usize]) {
        let cells: Vec<_> = self.cells().collect();
        let (mut cell, mut word) = (cells[choices[0] % cells.len()], String::new());
        for choice in choices {
            word += &self.text(cell).replace('.', "").replace('?', "e");
            let near: Vec<_> = self.neighbours(cell).into_iter().collect();
            cell = near.get(choice % near.len().max(1)).copied().unwrap_or(cell);
        }
        self.words.extend((!word.is_empty()).then_some(word));
    }
}

const PLAIN: &[&str] = &["a", "b", "c", "d", "e", "h", "t", "u"];
const MIXED: &[&str] =
    &["a", "b", "c", "d", "e", "e", "h", "t", "u", "z", "q", "qu", "th", "ab", "я", "한", "."];
const WITH_BLANKS: &[&str] =
    &["a", "b", "c", "d", "e", "h", "t", "u", "th", "я", "한", "k", "l", ".", "?"];

prop_compose! {
    fn cases()(
        (height, width) in select(&[(1, 1), (1, 9), (2, 2), (3, 3), (4, 4), (4, 8), (3, 11), (8, 8), (5, 13), (11, 1), (2, 40)][..]),
        tiles in select(&[PLAIN, MIXED, WITH_BLANKS][..]),
    )(
        rows in prop::collection::vec(prop::collection::vec(select(tiles), width), height),
        (diagonals, wrap, reuse) in (prop::bool::weighted(0.7), prop::bool::weighted(0.3), prop::bool::weighted(0.3)),
        (min_length, q_is_qu) in (1..4_usize, any::<bool>()),
        bonuses in prop::option::of(prop::collection::btree_map((0..height, 0..width), select(&["DL", "TL", "DW", "TW"][..]), 0..6)),
        words in prop::collection::btree_set("([abcdehtuя한']|qu){1,5}", 0..60),
        walks in prop::collection::vec(prop::collection::vec(0..1000_usize, 1..12), 0..25),
        // More characters than a node has children push the board's own into runs of symbols.
        crowd in select(&[0, 0, 28, 1000][..]),
    ) -> Case {
        let is_tile = |&((row, column), _): &(Cell, _)| rows[row][column] != ".";
        let bonuses = bonuses.map(|bonuses| bonuses.into_iter().filter(is_tile).collect());
        let mut case = Case { rows, diagonals, wrap, reuse, min_length, q_is_qu, bonuses, words };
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
    Case {
        rows,
        diagonals: true,
        wrap: false,
        reuse: false,
        min_length: 1,
        q_is_qu: false,
        bonuses: None,
        words,
    }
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
    assert_eq!(Case { reuse: true, ..with_bonus }.check(), answers([Large, Large, WordByWord]));
    assert_eq!(plain_case(&["abcdefgh"; 8], &["abc"]).check(), answers([Small, Large, WordByWord]));
    assert_eq!(plain_case(&["abcde"; 13], &["abc"]).check(), answers([Large, Large, WordByWord]));
    assert_eq!(plain_case(&["aaaa"; 3], &["aaaaaaaab"]).check(), answers([WordByWord; 3]));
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

#[test]
fn pruning_a_large_board_loses_no_word() {
    let mut state = 1_u64;
    let mut letters = |count: usize| -> String {
        let mut letter = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            char::from(b'a' + (state >> 33) as u8 % 20)
        };
        (0..count).map(|_| letter()).collect()
    };
    let words: Vec<_> = (0..3000).map(|index| letters(3 + index % 7)).collect();
    let deadline = Deadline::never();
    let board = Arc::new(Board::from_text(&letters(160 * 160), None, &deadline).unwrap());
    let game = Game::new(
        Dictionary::from_words(words, Language::Any).unwrap(),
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

    let faces = game.faces(&board, &deadline).unwrap();
    let solve = |kernel| {
        game.clone().with_engine(Engine::Large, kernel).solve(board.clone(), &deadline).unwrap()
    };
    let solution = solve(Kernel::default());
    Kernel::available().for_each(|kernel| assert_eq!(paths(&solve(kernel)), paths(&solution)));
    for ((word, _), path) in expected.iter().zip(paths(&solution)) {
        assert!(
            word.chars().map(|c| Some(Face::Char(c))).eq(path.iter().map(|&cell| faces.get(cell)))
        );
        assert!(
            path.windows(2).all(|step| faces.topology().neighbours(step[0]).contains(&step[1]))
        );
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
                prop_assert_eq!(exists, Ok(!case.paths(word).is_empty()), "{}", word);
            }
        }
    }
}
