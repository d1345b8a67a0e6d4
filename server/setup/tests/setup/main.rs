//! Discovery against the real cabal, GHC and ghc-pkg, in a home folder made for each test.

mod cabal;
mod compiler;
mod confinement;
mod hie;
mod machine;
mod roots;
mod stack;
