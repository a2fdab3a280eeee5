//! The core of `wordgrid`: games in which words are traced through a grid of letters.
//!
//! Each module uses only those before it: `util`, [`letters`], [`dictionary`], [`simd`], [`board`],
//! [`read`], [`rules`], [`Faces`], [`trace`] (one word), [`search`] (all words), [`solve`],
//! [`falling`], [`make`], [`prove`]. Only the `python` feature knows of Python.
//!
//! ```
//! use wordgrid::{Board, Dictionary, Game, Language, Reuse, Rules, Deadline};
//!
//! let deadline = Deadline::never();
//! let words = Dictionary::from_words(["cat", "toga", "emu"], Language::ANY)?;
//! let board = Board::from_text("cat/dgo", None, &deadline)?;
//! let game = Game::new(words, Rules::plain(), Reuse::Forbidden);
//! assert_eq!(game.solve(board.into(), &deadline)?.totals().word_count, 2);
//! # Ok::<(), wordgrid::Error>(())
//! ```

pub mod board;
pub mod dictionary;
mod faces;
pub mod falling;
pub mod letters;
pub mod make;
pub mod prove;
#[cfg(feature = "python")]
mod python;
pub mod read;
pub mod rules;
pub mod search;
pub mod simd;
pub mod solve;
pub mod trace;
mod util;

pub use board::Board;
pub use dictionary::Dictionary;
pub use faces::{Face, FaceId, Faces, Text};
pub use letters::Language;
pub use rules::Rules;
pub use simd::Kernel;
pub use solve::{Game, Solution};
pub use trace::Reuse;
pub use util::deadline::Deadline;
pub use util::error::{Error, Place, Result};
use util::{error, memory, parallel};
