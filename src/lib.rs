//! The core of `wordgrid`: games in which words are traced through a grid of letters.
//!
//! Each module uses only those before it: [`letters`], [`dictionary`], [`simd`], [`board`],
//! [`rules`], [`Faces`], [`trace`] (one word), [`search`] (all words), [`solve`], [`generate`],
//! [`prove`]. Only the `python` feature knows of Python.
//!
//! ```
//! use wordgrid::{Board, Dictionary, Game, Language, Reuse, Rules, Deadline};
//!
//! let deadline = Deadline::never();
//! let words = Dictionary::from_words(["cat", "toga", "emu"], Language::Any)?;
//! let board = Board::from_text("cat/dgo", None, &deadline)?;
//! let game = Game::new(words, Rules::plain(), Reuse::Forbidden);
//! assert_eq!(game.solve(board.into(), &deadline)?.totals().word_count, 2);
//! # Ok::<(), wordgrid::Error>(())
//! ```

pub mod board;
mod deadline;
pub mod dictionary;
mod error;
mod faces;
pub mod generate;
pub mod letters;
mod memory;
mod parallel;
pub mod prove;
#[cfg(feature = "python")]
mod python;
pub mod rules;
pub mod search;
pub mod simd;
pub mod solve;
pub mod trace;

pub use board::Board;
pub use deadline::Deadline;
pub use dictionary::Dictionary;
pub use error::{Error, Place, Result};
pub use faces::{Face, FaceId, Faces, Text};
pub use letters::Language;
pub use rules::Rules;
pub use simd::Kernel;
pub use solve::{Game, Solution};
pub use trace::Reuse;
