//! Doc comments, split into prose and tags such as `@bits(22)`.

use crate::text::find_name;
use anyhow::{Context, Result, ensure};

#[derive(Default)]
pub struct Tags {
    pub prose: String,
    /// Each tag's name, and what is between its brackets.
    tags: Vec<(String, String)>,
}

impl Tags {
    /// Parses the comments that naga kept, refusing any tag that is not `allowed` there.
    pub fn parse(comments: Option<&Vec<String>>, allowed: &[&str]) -> Result<Tags> {
        let lines = comments.into_iter().flatten().map(|comment| comment.trim().trim_matches(['/', '*']));
        let text = format!(" {}", lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "));
        let mut pieces = text.split(" @");
        let mut parsed = Tags { prose: pieces.next().unwrap_or_default().to_owned(), tags: Vec::new() };
        for piece in pieces {
            let (name, rest) =
                piece.split_at(piece.find(|c: char| !c.is_alphanumeric()).unwrap_or(piece.len()));
            let name = allowed[find_name("tag", name, allowed.iter().copied())?];
            let (argument, prose) = match rest.trim_start().strip_prefix('(') {
                Some(inside) => {
                    inside.split_once(')').with_context(|| format!("`@{name}(` is never closed"))?
                }
                None => ("", rest),
            };
            ensure!(parsed.get(name).is_none(), "`@{name}` is given twice");
            ensure!(!prose.starts_with('@'), "put a space after `@{name}({argument})`");
            parsed.tags.push((name.to_owned(), argument.trim().to_owned()));
            parsed.prose += prose;
        }
        parsed.prose = parsed.prose.trim().to_owned();
        Ok(parsed)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(tag, _)| tag == name).map(|(_, argument)| argument.as_str())
    }

    /// A tag's comma-separated arguments.
    pub fn list(&self, name: &str) -> Vec<&str> {
        let arguments = self.get(name).unwrap_or_default().split(',');
        arguments.map(str::trim).filter(|argument| !argument.is_empty()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }
}
