//! Reads a BVH file word by word, and knows the line.

use crate::problems::{corrupt, on_line};
use poseplan::limits;
use poseplan_compiler::{Code, Problem};

const LINE_ENDS: [char; 2] = ['\r', '\n'];
const PUNCTUATION: [char; 3] = ['{', '}', ':'];

/// NUL and Ctrl-Z are how some old writers pad or end a file.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\0' | '\x1a')
}

#[derive(Clone)]
pub struct Cursor<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// The line of the last word read.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Puts a problem on that line.
    pub fn place(&self, problem: Problem) -> Problem {
        on_line(problem, self.line)
    }

    /// The next word or punctuation mark.
    pub fn word(&mut self) -> Option<&'a str> {
        let start = self.rest.find(|letter| !is_blank(letter))?;
        let (gap, rest) = self.rest.split_at(start);
        if gap != " " {
            self.line += gap.matches(LINE_ENDS).count() - gap.matches("\r\n").count();
        }
        let end = rest.find(|letter| is_blank(letter) || PUNCTUATION.contains(&letter));
        let (word, rest) = rest.split_at(end.unwrap_or(rest.len()).max(1));
        self.rest = rest;
        Some(word)
    }

    /// Whether the current line has no more words.
    pub fn is_at_line_end(&self) -> bool {
        let next = self.rest.chars().find(|letter| LINE_ENDS.contains(letter) || !is_blank(*letter));
        next.is_none_or(|letter| LINE_ENDS.contains(&letter))
    }

    /// The rest of the line, up to any opening brace. A name may hold spaces and colons.
    pub fn name(&mut self) -> &'a str {
        let (name, rest) = self.rest.split_at(self.rest.find(['\r', '\n', '{']).unwrap_or(self.rest.len()));
        self.rest = rest;
        name.trim_matches(is_blank)
    }

    /// Reads the next word if it is `keyword`, in any letter case.
    pub fn accept(&mut self, keyword: &str) -> bool {
        let mut ahead = self.clone();
        let is_next = ahead.word().is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        if is_next {
            *self = ahead;
        }
        is_next
    }

    pub fn expect(&mut self, keyword: &str) -> Result<(), Problem> {
        self.parse(&format!("`{keyword}`"), |word| word.eq_ignore_ascii_case(keyword).then_some(()))
    }

    /// Reads the next word as `read` does, or says that `wanted` was expected.
    pub fn parse<T>(&mut self, wanted: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<T, Problem> {
        let word = self.word();
        word.and_then(read).ok_or_else(|| self.unexpected(wanted, word))
    }

    /// Reads a finite number. Infinity and NaN are refused with `code`.
    pub fn number(&mut self, code: Code) -> Result<f64, Problem> {
        // Microsoft's C library printed those as `1.#INF`, `-1.#IND` and `1.#QNAN`.
        let read = |word: &str| word.parse().ok().or_else(|| word.contains("1.#").then_some(f64::NAN));
        let number = self.parse("a number", read)?;
        if number.abs() <= f64::from(limits::MAGNITUDE) {
            return Ok(number);
        }
        let message = format!("{number:e} is not a finite number within ±{:e}", limits::MAGNITUDE);
        Err(self.place(Problem::error(code, message)))
    }

    /// The refusal for the next word, which is not `wanted`.
    pub fn refuse_next(&mut self, wanted: &str) -> Problem {
        let word = self.word();
        self.unexpected(wanted, word)
    }

    fn unexpected(&self, wanted: &str, found: Option<&str>) -> Problem {
        const LONGEST_QUOTE: usize = 40;
        let Some(word) = found else {
            return self.place(corrupt(format!("expected {wanted}, but the file ends")));
        };
        let quote: String = word.chars().take(LONGEST_QUOTE).flat_map(char::escape_debug).collect();
        let has_decimal_comma = word.contains(',') && word.replace(',', ".").parse::<f64>().is_ok();
        let hint = if has_decimal_comma { "; numbers take a decimal point and no commas" } else { "" };
        self.place(corrupt(format!("expected {wanted}, but found `{quote}`{hint}")))
    }
}
