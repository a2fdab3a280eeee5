//! The crate's errors. Each has a kind, and may have a place in the input.
//!
//! A message names an argument as Python spells it, in backticks. The command line puts its flag there.

/// The error of every fallible call in this crate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A board that cannot be read.
    #[error("{0}")]
    Board(String),
    /// A word list or a compiled dictionary that cannot be read.
    #[error("{0}")]
    WordList(String),
    /// An option that makes no sense, alone or beside another.
    #[error("{0}")]
    Invalid(String),
    /// A request for a generated board that could not be met.
    #[error("{0}")]
    Generation(String),
    /// A score that a signed 64-bit integer cannot hold.
    #[error("the score is more than 2**63 - 1")]
    Overflow,
    /// A word with too many possible places to compare them all in bounded memory.
    #[error("a word of {0} letters fits in too many places on this board to compare them all")]
    TooManyPlaces(usize),
    /// The system refused memory that the input needs.
    #[error("there is not enough memory")]
    OutOfMemory,
    /// A [`Deadline`](crate::Deadline) passed.
    #[error("the search did not finish within the timeout")]
    Timeout,
    /// The owner of a [`Deadline`](crate::Deadline) asked to stop.
    #[error("the work was interrupted")]
    Interrupted,
    /// Another error, and where in the input it arose.
    #[error("{0}: {1}")]
    At(Place, Box<Error>),
}

/// A place in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Place {
    /// A row of a board, counting from 1.
    #[error("row {0}")]
    Row(usize),
    /// A board of a batch, counting from 0.
    #[error("the board at index {0}")]
    Board(usize),
}

impl Error {
    /// This error without its places.
    pub fn kind(&self) -> &Self {
        if let Self::At(_, cause) = self { cause.kind() } else { self }
    }

    /// Whether this ends the work, and says nothing about its input.
    pub(crate) fn is_stop(&self) -> bool {
        matches!(self, Self::Interrupted | Self::Timeout | Self::OutOfMemory)
    }

    /// Names the board of a batch that caused this error, if its content did.
    pub(crate) fn at_board(self, index: usize) -> Self {
        match self.kind() {
            Self::Board(_) | Self::Invalid(_) => Self::At(Place::Board(index), self.into()),
            _ => self,
        }
    }
}

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// The start of `text` in quotes, short enough for a one-line message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
