//! What searches say that they have proved.
