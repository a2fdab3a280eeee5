//! What this process may use of the machine.

use pyo3::prelude::*;
use sysinfo::{MemoryRefreshKind, System};

use crate::parallel;

#[pyfunction]
pub fn cores() -> usize {
    parallel::cores()
}

#[pyfunction]
pub fn has_room_for_thread() -> bool {
    parallel::has_room_for_thread()
}

/// The machine's memory, or a container's limit on it.
#[pyfunction]
pub fn memory_bytes() -> u64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory)
}
