//! What came of a case, and of a whole run. Reports are made from these and nothing else.

mod evidence;
mod of_case;
mod results;
mod status;
mod symptom;

pub(crate) use evidence::{Evidence, Given};
pub(crate) use of_case::Outcome;
pub(crate) use results::{Conclusion, Incomplete, Results};
pub(crate) use status::{BaselineMatch, Status};
pub(crate) use symptom::{Symptom, Symptoms};
