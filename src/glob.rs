//! Ids and globs, as a baseline or a filter writes them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Token {
    Literal(char),
    /// `?`
    One,
    /// `*`, which crosses `::` too.
    Any,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pattern(Vec<Token>);

fn is_special(c: char) -> bool {
    matches!(c, '*' | '?' | '\\')
}

impl Pattern {
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        let mut chars = text.chars();
        let mut tokens = Vec::new();
        while let Some(c) = chars.next() {
            tokens.push(match c {
                '*' => Token::Any,
                '?' => Token::One,
                '\\' => Token::Literal(
                    (chars.next().filter(|&c| is_special(c)))
                        .ok_or("a backslash must come before *, ? or another backslash")?,
                ),
                _ => Token::Literal(c),
            });
        }
        if tokens.is_empty() { Err("an id cannot be empty") } else { Ok(Self(tokens)) }
    }

    /// The pattern that matches this id alone.
    pub(crate) fn exact(id: &str) -> Self {
        Self(id.chars().map(Token::Literal).collect())
    }

    /// The one id that this matches, unless it is a glob.
    pub(crate) fn id(&self) -> Option<String> {
        let literal = |token: &Token| if let Token::Literal(c) = token { Some(*c) } else { None };
        self.0.iter().map(literal).collect()
    }

    /// How many characters it spells out.
    pub(crate) fn specificity(&self) -> usize {
        self.0.iter().filter(|token| matches!(token, Token::Literal(_))).count()
    }

    pub(crate) fn matches(&self, id: &str) -> bool {
        let (mut next, mut rest) = (0, id.chars());
        // Only the latest star ever needs to take more, so no pattern takes exponential time.
        let mut star = None;
        loop {
            if self.0.get(next) == Some(&Token::Any) {
                next += 1;
                star = Some((next, rest.clone()));
                continue;
            }
            match (self.0.get(next), rest.next(), &mut star) {
                (token, None, _) => return token.is_none(),
                (Some(Token::One), _, _) => next += 1,
                (Some(Token::Literal(wanted)), Some(c), _) if *wanted == c => next += 1,
                (_, _, Some((after, untaken))) => {
                    untaken.next();
                    (next, rest) = (*after, untaken.clone());
                }
                _ => return false,
            }
        }
    }

    /// The text that parses back to this.
    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        for token in &self.0 {
            match *token {
                Token::Any => text.push('*'),
                Token::One => text.push('?'),
                Token::Literal(c) => {
                    text.extend(is_special(c).then_some('\\').into_iter().chain([c]))
                }
            }
        }
        text
    }
}
