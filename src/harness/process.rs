//! Running another program within limits.
