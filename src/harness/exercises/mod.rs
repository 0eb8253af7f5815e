//! Setting and marking exercises.
