//! Results against slow, obvious versions.
