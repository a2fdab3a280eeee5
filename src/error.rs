//! Everything that can go wrong, by kind. Messages name the place and the cause.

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
    /// An order for a board that was not met.
    #[error("{0}")]
    Generation(String),
    /// A score that a signed 64-bit integer cannot hold.
    #[error("the score is more than 2**63 - 1")]
    Overflow,
    /// A word with too many possible places to compare them all in bounded memory.
    #[error("a word of {0} letters fits in too many places on this board to compare them all")]
    TooManyPlaces(usize),
    /// A [`Deadline`](crate::Deadline) passed.
    #[error("the search did not finish within the timeout")]
    Timeout,
    /// The owner of a [`Deadline`](crate::Deadline) asked to stop.
    #[error("the work was interrupted")]
    Interrupted,
}

impl Error {
    /// Names the board of a batch that caused this error, if its content did.
    pub(crate) fn at_board(self, index: usize) -> Self {
        match self {
            Self::Board(cause) => Self::Board(format!("the board at index {index}: {cause}")),
            Self::Invalid(cause) => Self::Invalid(format!("the board at index {index}: {cause}")),
            other => other,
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
