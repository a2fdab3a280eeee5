//! Estimates what a proof under `boggle` rules costs on one core, from a random sample.
//!
//! `cargo bench --bench proofs -- WORD_LIST ROWS COLUMNS AT_LEAST SAMPLES [SEED]`
//!
//! A sample is a random unit. If that is done in halves, it is a random half that counts twice,
//! and so on. So the mean is fair, though no large unit is run whole.

use std::error::Error;
use std::time::Instant;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use wordgrid::make::Template;
use wordgrid::prove::{Goal, Proof};
use wordgrid::{Board, Deadline, Dictionary, Game, Language, Reuse, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let usage = "give WORD_LIST ROWS COLUMNS AT_LEAST SAMPLES [SEED]";
    let text = std::fs::read_to_string(arguments.next().ok_or(usage)?)?;
    let numbers = arguments.map(|number| number.parse()).collect::<Result<Vec<usize>, _>>()?;
    let [rows, columns, at_least, samples, ref seed @ ..] = numbers[..] else {
        return Err(usage.into());
    };

    let deadline = &Deadline::never();
    let dictionary = Dictionary::from_words(text.split_whitespace(), Language::ANY)?;
    let points = std::array::from_fn(|length| [0, 0, 0, 1, 1, 2, 3, 5, 11][length.min(8)]);
    let game = Game::new(dictionary, Rules::new(3, points).with_q_is_qu(true), Reuse::Forbidden);
    let board = Board::from_text(&"?".repeat(rows * columns), Some((rows, columns)), deadline)?;
    let template = Template::new(&board.into(), game, deadline)?;
    let proof = Proof::new(&template, |totals| totals.score, None, deadline)?;
    let units = proof.units();

    let mut random = Xoshiro256PlusPlus::seed_from_u64(*seed.first().unwrap_or(&0) as u64);
    let mut estimates = Vec::new();
    println!("sample   unit  parts  seconds   hours for all {} units", units.len());
    for sample in 1..=samples {
        let unit = units[random.next_u32() as usize % units.len()];
        let (mut part, mut parts, mut seconds) = (proof.whole(unit), 1, 0.0);
        let mut start = Instant::now();
        while let Some([first, second]) = proof.halves(&part, deadline)? {
            seconds += start.elapsed().as_secs_f64() * f64::from(parts);
            (part, parts) = (if random.next_u32() % 2 == 0 { first } else { second }, 2 * parts);
            start = Instant::now();
        }
        start = Instant::now();
        proof.run(&part, Goal::AtLeast(at_least as u64), deadline)?;
        seconds += start.elapsed().as_secs_f64() * f64::from(parts);
        estimates.push(seconds * units.len() as f64 / 3600.0);
        let (mean, error) = mean_and_error(&estimates);
        println!("{sample:6} {unit:6} {parts:6} {seconds:8.1}   {mean:.2} ± {error:.2}");
    }
    Ok(())
}

/// The mean, and its standard error.
fn mean_and_error(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>();
    (mean, (squares / (count * (count - 1.0))).sqrt())
}
