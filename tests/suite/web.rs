//! The web server and its guards.
