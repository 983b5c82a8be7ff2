//! What the subcommands do with cases other than to run them.

mod explain;
pub(crate) mod export;
pub(crate) mod new_case;
mod profile;
pub(crate) mod record;
mod survey;
pub(crate) mod yaml_text;

pub(crate) use explain::explain;
pub(crate) use profile::draft_profile;
pub(crate) use survey::Survey;
