//! Tables that outlive a game, so that a loop over positions keeps what it has proved. Each thread has its own.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;

use pyo3::prelude::*;

thread_local! {
    static KEPT: RefCell<BTreeMap<TypeId, Box<dyn Any>>> = const { RefCell::new(BTreeMap::new()) };
}

/// Swaps `tables` for this thread's. A search calls it before and after, so one that starts meanwhile gets new tables.
pub fn swap<T: Any + Default>(tables: &mut T) {
    KEPT.with_borrow_mut(|kept| {
        if let Some(kept) = kept.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default())).downcast_mut() {
            std::mem::swap(kept, tables);
        }
    });
}

/// Frees the tables that this thread's proofs, analyses and reviews share.
#[pyfunction]
pub fn clear_tables() {
    KEPT.take();
}
