//! What each value depends on: a graph that grows as the shader is followed, and is then walked back from the answer.

use std::collections::VecDeque;

/// A node of the graph. The default is for a value that depends on nothing, such as a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cause(u32);

/// Something that the user can be shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// A word of a slot, by the number of its read.
    Word {
        read: usize,
        word: u32,
    },
    Field {
        read: usize,
        field: usize,
    },
    /// A member of the input, by its place in the struct.
    Input(usize),
    Step(usize),
}

#[derive(Clone, Copy)]
enum Node {
    Nothing,
    Both(Cause, Cause),
    /// It only said where to look, or only failed to end the function sooner.
    Remote(Cause),
    Origin(Origin, Cause),
}

pub struct Causes(Vec<Node>);

impl Default for Causes {
    fn default() -> Causes {
        Causes(vec![Node::Nothing])
    }
}

impl Causes {
    pub fn both(&mut self, first: Cause, second: Cause) -> Cause {
        if first == Cause::default() || first == second {
            second
        } else if second == Cause::default() {
            first
        } else {
            self.add(Node::Both(first, second))
        }
    }

    pub fn all(&mut self, causes: impl IntoIterator<Item = Cause>) -> Cause {
        causes.into_iter().fold(Cause::default(), |all, cause| self.both(all, cause))
    }

    pub fn remote(&mut self, cause: Cause) -> Cause {
        if cause == Cause::default() { cause } else { self.add(Node::Remote(cause)) }
    }

    /// `behind` is what led to it.
    pub fn origin(&mut self, origin: Origin, behind: Cause) -> Cause {
        self.add(Node::Origin(origin, behind))
    }

    /// For a word that is just as it was read: its read, its place in the slot, and what led to it.
    pub fn untouched_word(&self, cause: Cause) -> Option<(usize, u32, Cause)> {
        match self.0[cause.0 as usize] {
            Node::Origin(Origin::Word { read, word }, behind) => Some((read, word, behind)),
            Node::Origin(Origin::Step(_), behind) => self.untouched_word(behind),
            _ => None,
        }
    }

    /// All that lies behind a cause, each with how many remote links are on the way to it. The nearest come first.
    pub fn behind(&self, cause: Cause) -> Vec<(Origin, u32)> {
        let mut is_seen = vec![false; self.0.len()];
        let (mut waiting, mut found) = (VecDeque::from([(cause, 0)]), Vec::new());
        while let Some((Cause(node), distance)) = waiting.pop_front() {
            if std::mem::replace(&mut is_seen[node as usize], true) {
                continue;
            }
            match self.0[node as usize] {
                Node::Nothing => {}
                Node::Both(first, second) => {
                    waiting.push_front((second, distance));
                    waiting.push_front((first, distance));
                }
                Node::Remote(further) => waiting.push_back((further, distance + 1)),
                Node::Origin(origin, further) => {
                    found.push((origin, distance));
                    waiting.push_front((further, distance));
                }
            }
        }
        found
    }

    fn add(&mut self, node: Node) -> Cause {
        self.0.push(node);
        Cause(self.0.len() as u32 - 1)
    }
}
