//! Where the graph of mates for each length comes from.

use std::path::Path;
use std::sync::{Arc, Mutex};

use super::Position;
use crate::census::{CensusError, MateGraph};
use crate::runs::FileError;
use crate::search::{Watch, lock};

/// Shorter ones are built in a blink.
pub(super) const SHIPPED: [(u8, &[u8]); 2] = [
    (8, include_bytes!("graphs/mates-8.bin")),
    (9, include_bytes!("graphs/mates-9.bin")),
];
/// This one takes minutes to build, so it is used only if it can be kept.
const CACHED: u8 = 10;

/// The latest, for the next problem of its length.
static LATEST: Mutex<Option<(u8, Arc<MateGraph>)>> = Mutex::new(None);

/// The graph for `plies`, if there is one. It may have to be built, within `memory` bytes, and
/// `report` then hears what share of a long build is done.
pub(crate) fn graph<E: From<CensusError> + From<FileError>>(
    plies: u8,
    cache: Option<&Path>,
    (memory, watch): (usize, &Watch),
    #[cfg_attr(not(feature = "files"), expect(unused))] report: &(dyn Fn(f64) + Sync),
) -> Result<Option<Arc<MateGraph>>, E> {
    let cache = cache.filter(|_| cfg!(feature = "files") && plies == CACHED);
    if plies >= CACHED && cache.is_none() {
        return Ok(None);
    } else if let Some((_, graph)) = lock(&LATEST)
        .as_ref()
        .filter(|(length, _)| *length == plies)
    {
        return Ok(Some(graph.clone()));
    }
    let start = &Position::start();
    let build = |report: &(dyn Fn(f64) + Sync)| {
        report(0.0);
        MateGraph::reporting(start, plies.into(), memory, watch, report)
    };
    let graph = match (SHIPPED.iter().find(|(length, _)| *length == plies), cache) {
        (Some((_, bytes)), _) => {
            MateGraph::unpack(start, plies.into(), bytes).expect("a test builds it again")
        }
        #[cfg(feature = "files")]
        (None, Some(folder)) => cached::<E>(folder, || Ok(build(report)?))?,
        _ => build(&|_| ())?,
    };
    let graph = Arc::new(graph);
    *lock(&LATEST) = Some((plies, graph.clone()));
    Ok(Some(graph))
}

/// A file that is missing or damaged is made anew.
#[cfg(feature = "files")]
fn cached<E: From<FileError>>(
    folder: &Path,
    build: impl FnOnce() -> Result<MateGraph, E>,
) -> Result<MateGraph, E> {
    use crate::runs::files;
    let (start, path) = (
        &Position::start(),
        folder.join(format!("mates-{CACHED}.v{}", MateGraph::PACKING)),
    );
    let unpack = |bytes: Vec<u8>| MateGraph::unpack(start, CACHED.into(), &bytes);
    if let Some(graph) = std::fs::read(&path).ok().and_then(unpack) {
        return Ok(graph);
    }
    std::fs::create_dir_all(folder).map_err(|error| FileError::Write(folder.into(), error))?;
    files::check_outputs([&path], &[])?;
    let packed = build()?.pack(start);
    files::write(&path, &packed)?;
    // Its moves then come in the order in which later runs find them.
    Ok(unpack(packed).expect("it has just been packed"))
}
