//! What lies between one node's content and the next: punctuation, anchors and tags.

use super::cursor::Cursor;
use super::tag::Tag;
use super::{Error, Place, token};

/// Where a node stands in its parent.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) role: Role,
    pub(super) depth: usize,
    /// Inside brackets, where indentation means nothing.
    pub(super) flow: bool,
    /// The column of the parent's keys or dashes.
    pub(super) column: u32,
}

impl Slot {
    pub(super) const ROOT: Slot = Slot { role: Role::Root, depth: 0, flow: false, column: 0 };
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Root,
    Item,
    Key,
    Value,
}

/// What stands before a node's content.
pub(super) struct Prefix<'a> {
    pub(super) anchor: Option<&'a str>,
    pub(super) tag: Option<Tag>,
    /// Set if there is no content: the place to give the null.
    pub(super) empty: Option<Place>,
}

impl<'a> Cursor<'a> {
    /// Moves past directives and document markers.
    pub(super) fn start_document(&mut self) -> Result<(), Error> {
        loop {
            self.skip_space();
            if self.bytes().starts_with(b"%TAG") {
                return Err(Error::new(self.place, "YAML tags (%TAG) are not supported"));
            } else if self.peek() == Some(b'%') {
                self.take(token::line(self.bytes()));
            } else if !self.at_document_marker() || self.take(3) == "---" {
                return Ok(());
            }
        }
    }

    /// Moves past the punctuation that opens a slot. False if a key stands without a `:`.
    fn enter(&mut self, slot: Slot) -> bool {
        if slot.flow && slot.role != Role::Value {
            self.eat(b',');
        }
        let indicator = match slot.role {
            Role::Item if !slot.flow => b'-',
            Role::Key => b'?',
            Role::Value => b':',
            _ => return true,
        };
        self.skip_space();
        let found = (slot.flow || self.at_indicator(indicator)) && self.eat(indicator);
        found || slot.role != Role::Value
    }

    /// Whether the token at the cursor is in this slot, rather than after it.
    fn is_inside(&self, slot: Slot) -> bool {
        match self.peek() {
            None => false,
            Some(byte) if slot.flow => !matches!(byte, b',' | b']' | b'}'),
            _ if self.at_document_marker() => false,
            _ if self.place.column != slot.column => self.place.column > slot.column,
            // A block scalar cannot be the next key, so it need not be indented.
            Some(b'|' | b'>') => true,
            _ => slot.role == Role::Key || (slot.role == Role::Value && self.at_indicator(b'-')),
        }
    }

    /// Moves to the content of the node in this slot.
    pub(super) fn prefix(&mut self, slot: Slot) -> Result<Prefix<'a>, Error> {
        let before = self.place;
        let mut prefix = Prefix { anchor: None, tag: None, empty: None };
        if !self.enter(slot) {
            return Ok(Prefix { empty: Some(before), ..prefix });
        }
        let after_indicator = self.place;
        loop {
            self.skip_space();
            if !self.is_inside(slot) {
                return Ok(Prefix { empty: Some(after_indicator), ..prefix });
            }
            if !matches!(self.peek(), Some(b'&' | b'!')) || self.opens_key(slot) {
                return Ok(prefix);
            }
            let place = self.place;
            let property = self.take(token::property(self.bytes()));
            match property.strip_prefix('&') {
                Some(name) => prefix.anchor = Some(name),
                None => prefix.tag = Some(Tag::read(property, place)?),
            }
        }
    }

    /// Whether the anchor, alias or tag here is that of a nested mapping's first key.
    pub(super) fn opens_key(&self, slot: Slot) -> bool {
        if slot.role == Role::Key || (slot.flow && slot.role == Role::Value) {
            return false;
        }
        let mut rest = self.bytes();
        loop {
            let length = match rest.first() {
                Some(b' ' | b'\t') => 1,
                Some(b'&' | b'*' | b'!') => token::property(rest),
                Some(b'"' | b'\'') => token::quoted(rest),
                Some(b':') if slot.flow || token::ends_at(rest, 1) => return true,
                None | Some(b'[' | b'{' | b'#' | b'|' | b'>' | b'\n') => return false,
                Some(b',' | b']' | b'}') if slot.flow => return false,
                _ => token::plain(rest, slot.flow),
            };
            rest = &rest[length..];
        }
    }
}
