//! Refereed tournaments.
