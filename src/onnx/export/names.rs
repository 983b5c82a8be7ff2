//! Names that are used once in a whole model.

use std::collections::HashMap;

/// Each name given out, with the number of the last name that was made from it.
#[derive(Default)]
pub(super) struct UniqueNames(HashMap<String, usize>);

impl UniqueNames {
    /// `wanted` if it is free, and otherwise `wanted_2`, `wanted_3` and so on.
    pub(super) fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.0.contains_key(&name) {
            let last = self.0.get_mut(wanted).expect("it was the first to be tried");
            *last += 1;
            name = format!("{wanted}_{last}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_made_name_avoids_those_that_were_written() {
        let mut names = UniqueNames::default();
        let given = ["a_2", "a", "a", "a_3", "a"].map(|name| names.claim(name));
        assert_eq!(given, ["a_2", "a", "a_3", "a_3_2", "a_4"]);
    }
}
