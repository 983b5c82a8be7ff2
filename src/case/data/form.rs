//! The other ways in which a case may be put to a backend, and the ids that they have.

use std::collections::BTreeSet;

/// Stands between a case's id and the name of its form.
const MARK: char = '@';

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Form {
    Constants,
    Folded,
    Fed,
    Dynamic,
    Inside,
    Nested,
    Again,
}

pub(crate) type Forms = BTreeSet<Form>;

impl Form {
    pub(crate) const ALL: [Form; 7] = {
        use Form::*;
        [Constants, Folded, Fed, Dynamic, Inside, Nested, Again]
    };

    /// `all`, then each form's name. Stored ids hold these, so they never change.
    pub(crate) const WORDS: [&str; 8] =
        ["all", "constants", "folded", "fed", "dynamic", "inside", "nested", "again"];

    pub(crate) fn name(self) -> &'static str {
        Self::WORDS[1 + self as usize]
    }

    /// The forms that a list such as `constants,fed` or `all` names.
    pub(crate) fn parse_list(list: &str) -> Result<Forms, String> {
        let mut forms = Forms::new();
        for word in list.split(',').map(str::trim) {
            if !Self::WORDS.contains(&word) {
                return Err(format!("'{word}' is no form; expected {}", Self::WORDS.join(", ")));
            }
            forms.extend(Self::ALL.into_iter().filter(|form| word == "all" || word == form.name()));
        }
        Ok(forms)
    }

    pub(crate) fn id(self, written: &str) -> String {
        format!("{written}{MARK}{}", self.name())
    }

    /// The written case and the form that an id would stand for, if no case is written with it.
    pub(crate) fn split_id(id: &str) -> Option<(&str, Form)> {
        let (written, name) = id.rsplit_once(MARK)?;
        Some((written, Self::ALL.into_iter().find(|form| form.name() == name)?))
    }
}
