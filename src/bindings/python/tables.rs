//! Tables that outlive a game, so that a loop over positions keeps what it has proved. Each thread has its own.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;

use pyo3::prelude::*;

thread_local! {
    static KEPT: RefCell<BTreeMap<TypeId, Box<dyn Any>>> = const { RefCell::new(BTreeMap::new()) };
}

/// Lends this thread's `T`. A search that a progress function starts meanwhile gets a new one.
pub fn with<T: Any + Default, R>(work: impl FnOnce(&mut T) -> R) -> R {
    let kept = KEPT.with_borrow_mut(|kept| kept.remove(&TypeId::of::<T>()));
    let mut tables: Box<T> = kept.and_then(|tables| tables.downcast().ok()).unwrap_or_default();
    let result = work(&mut tables);
    KEPT.with_borrow_mut(|kept| kept.insert(TypeId::of::<T>(), tables));
    result
}

/// Frees the tables that this thread's proofs, analyses and reviews share.
#[pyfunction]
pub fn clear_tables() {
    KEPT.take();
}
