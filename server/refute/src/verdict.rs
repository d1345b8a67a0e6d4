//! The answers that running two versions can give.

use std::fmt;
use std::time::Duration;

use samewise_prove::Proof;
use samewise_term::Side;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Verdict {
    Differs(Counterexample),
    Hangs(Hang),
    Proved(Proof),
    Tested(Tests),
    Unchecked(Obstacle),
}

/// Other crates cannot build one: it comes only from running both versions, uninstrumented.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// An expression that pastes into GHCi with either version loaded.
    pub call: String,
    /// A value in Haskell syntax, or `error: ` and a message.
    pub old: String,
    pub new: String,
    /// Only overflow, NaN, infinity or `-0.0` showed the difference.
    pub extreme: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hang {
    pub call: String,
    /// The side that gives no answer.
    pub side: Side,
    /// What the other side answers.
    pub answer: String,
    pub waited: Duration,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Tests {
    /// Distinct inputs on which the two sides agreed.
    pub inputs: usize,
    /// Inputs on which a side ran out of time or memory.
    pub inconclusive: usize,
    pub old: Branches,
    pub new: Branches,
    /// The new version's branches that no input reached.
    #[serde(skip)]
    pub unreached: Vec<u64>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Branches {
    pub reached: usize,
    pub total: usize,
}

/// A difference that does not count as a change of behaviour.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Note {
    /// A partial or infinite input separates the versions, or both fail in different places.
    Laziness(Counterexample),
    /// Both fail, with different messages.
    ErrorMessage(Counterexample),
    /// The new side allocates far more. `new_bytes` is a lower bound if it was stopped.
    Cost {
        call: String,
        old_bytes: u64,
        new_bytes: u64,
    },
    Type {
        old: String,
        new: String,
    },
    /// The code uses these, whose results `-O` can change.
    Optimisation {
        uses: Vec<String>,
    },
}

/// Why a function could not be checked.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Obstacle {
    Io,
    TypesDiffer {
        old: String,
        new: String,
    },
    /// A type kept its name, but its constructors or fields cannot be matched.
    DefinitionsDiffer {
        type_name: String,
    },
    CannotGenerate {
        type_name: String,
    },
    CannotCompare {
        type_name: String,
    },
    NoInstance {
        constraints: String,
    },
    BadAssumption {
        condition: String,
        message: String,
    },
    NothingAssumed,
    /// The module exports it from these modules, one of which is a library's.
    Reexported {
        old: String,
        new: String,
    },
    /// A default method or pattern synonym that no function of the module uses.
    NotCallable,
    NotReached {
        inputs: usize,
    },
    AlwaysFails {
        inputs: usize,
    },
    NeverAnswers,
    /// The budget was zero, which only asks what changed.
    NoBudget,
    /// It was not edited, and making bytecode for all that it uses would overrun its budget.
    TooLarge,
    /// A difference was seen, but no call showed it again in a fresh process.
    Unconfirmed {
        call: String,
    },
    /// It uses, or is, a definition that does not compile.
    DoesNotCompile {
        definition: String,
    },
    Ghc {
        message: String,
    },
}

impl Obstacle {
    /// Whether it only keeps the code from being run.
    pub fn allows_proof(&self) -> bool {
        matches!(
            self,
            Self::Io
                | Self::CannotGenerate { .. }
                | Self::CannotCompare { .. }
                | Self::NoInstance { .. }
                | Self::BadAssumption { .. }
                | Self::TooLarge
        )
    }

    /// What the user can do about it.
    pub fn hint(&self) -> &'static str {
        match self {
            Self::Io => {
                "Move the logic into a pure function. Later changes to that part can be checked."
            }
            Self::TypesDiffer { .. } | Self::DefinitionsDiffer { .. } => {
                "Its callers are checked instead. If the change is intended, run `samewise accept`."
            }
            Self::CannotGenerate { .. } | Self::CannotCompare { .. } => {
                "Move the logic into a function over plain data, which can be checked."
            }
            Self::NoInstance { .. } => "Add an instance, or a caller at a concrete type.",
            Self::BadAssumption { .. } => {
                "Write the condition as a Bool expression over the function's named arguments."
            }
            Self::NotCallable => "Add an instance or a function that uses it.",
            Self::TooLarge => "See the functions that it changed through, or raise --budget.",
            Self::Reexported { .. } => "If the change is intended, run `samewise accept`.",
            Self::NoBudget => "Raise --budget.",
            Self::NothingAssumed => "Loosen the condition, or raise --budget.",
            Self::NotReached { .. } | Self::AlwaysFails { .. } | Self::NeverAnswers => {
                "Describe valid inputs with `-- samewise: assume CONDITION`, or raise --budget."
            }
            Self::Unconfirmed { .. } => {
                "Try the call in GHCi. If the code keeps hidden state, pass it in as an argument."
            }
            Self::DoesNotCompile { .. } => "Fix the compile error and check again.",
            Self::Ghc { .. } => "Check again. If it recurs, run `samewise doctor`.",
        }
    }
}

/// The cause, as a clause with no full stop.
impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io => write!(f, "IO is never run"),
            Self::TypesDiffer { old, new } => {
                write!(f, "the types cannot be matched: `{old}` became `{new}`")
            }
            Self::DefinitionsDiffer { type_name } => {
                write!(f, "the two definitions of `{type_name}` cannot be matched")
            }
            Self::CannotGenerate { type_name } => {
                write!(f, "values of type `{type_name}` cannot be generated")
            }
            Self::CannotCompare { type_name } => {
                write!(f, "results of type `{type_name}` cannot be compared")
            }
            Self::NoInstance { constraints } => {
                write!(f, "no type was found that satisfies `{constraints}`")
            }
            Self::BadAssumption { condition, message } => {
                write!(f, "`assume {condition}` does not compile: {message}")
            }
            Self::NotCallable => write!(f, "it can only be run through something that uses it"),
            Self::NothingAssumed => write!(f, "no input was found that meets its `assume`"),
            Self::NotReached { inputs } => {
                write!(f, "none of {inputs} inputs reached the changed code")
            }
            Self::AlwaysFails { inputs } => {
                write!(f, "both versions failed on each of {inputs} inputs")
            }
            Self::TooLarge => write!(f, "it uses too much of the project to be run in its budget"),
            Self::Reexported { old, new } => {
                write!(f, "it came from `{old}`, and now comes from `{new}`")
            }
            Self::NoBudget => write!(f, "it was given no time"),
            Self::NeverAnswers => write!(f, "every input ran out of time or memory"),
            Self::Unconfirmed { call } => {
                write!(f, "`{call}` seemed to differ, but GHC did not confirm it")
            }
            Self::DoesNotCompile { definition } => write!(f, "`{definition}` does not compile"),
            Self::Ghc { message } => write!(f, "{message}"),
        }
    }
}
