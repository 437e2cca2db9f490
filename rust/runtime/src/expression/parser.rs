//! Reading an expression, and checking its types on the way.

use super::constants::{OF_CLIPS, folded};
use super::{Names, Type};
use crate::def::{Function, Number};
use crate::graph::Fault;
use crate::limits;

const FUNCTIONS: &[(&str, Function)] = &[
    ("abs", Function::Abs),
    ("sqrt", Function::Sqrt),
    ("min", Function::Min),
    ("max", Function::Max),
    ("clamp", Function::Clamp),
    ("lerp", Function::Lerp),
    ("if", Function::If),
    ("wrap", Function::Wrap),
    ("cardinal", Function::Cardinal),
];

/// From the loosest binding to the tightest. Where one symbol begins another, the longer is first.
const OPERATORS: &[&[(&str, Function)]] = &[
    &[("or", Function::Or), ("||", Function::Or)],
    &[("and", Function::And), ("&&", Function::And)],
    &[
        ("==", Function::Equal),
        ("!=", Function::Unequal),
        ("<=", Function::AtMost),
        (">=", Function::AtLeast),
        ("<", Function::Less),
        (">", Function::Greater),
    ],
    &[("+", Function::Add), ("-", Function::Subtract)],
    &[("*", Function::Multiply), ("/", Function::Divide)],
];
/// `not` binds more loosely than these, and more tightly than `and`.
const COMPARISONS: usize = 2;

type Typed = (Number, Type);
type Parsed = Result<Typed, Fault>;

pub(super) fn parse(text: &str, names: &mut Names, wanted: Option<Type>) -> Result<Typed, Vec<Fault>> {
    let context = wanted.unwrap_or(Type::Unknown);
    let mut parser = Parser { text, rest: text, names, nesting: 0, context, faults: Vec::new() };
    // A parameter's whole name works even if it has spaces or dashes.
    let parsed = if parser.names.has(text) {
        parser.rest = "";
        parser.names.read(text, None)
    } else {
        parser.binary(0)
    };
    match parsed {
        Ok(_) if !parser.rest.trim().is_empty() => parser.faults.push(parser.expected("an operator")),
        Ok((number, kind)) => {
            if let Some(wanted) = wanted.filter(|&wanted| (wanted, kind) != (Type::Number, Type::Bool)) {
                parser.require(kind, wanted, "the whole");
            }
            if parser.faults.is_empty() {
                return Ok((folded(number), kind));
            }
        }
        Err(fault) => parser.faults.push(fault),
    }
    Err(parser.faults)
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    names: &'a mut Names,
    nesting: usize,
    /// If it is an enum, a word may be one of its names.
    context: Type,
    /// Those that reading can go on past.
    faults: Vec<Fault>,
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl<'a> Parser<'a> {
    fn expected(&self, what: &str) -> Fault {
        let place = match self.rest.trim() {
            "" => "at its end".to_owned(),
            rest => format!("before `{rest}`"),
        };
        Fault::new("InvalidExpression", format!("`{}` needs {what} {place}", self.text))
    }

    fn note(&mut self, fault: Fault) -> Typed {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
        (Number::Constant(0.0), Type::Unknown)
    }

    fn require(&mut self, found: Type, wanted: Type, subject: &str) {
        let is_same_enum =
            !self.names.choices(found).is_empty() && self.names.choices(found) == self.names.choices(wanted);
        if found != wanted && found != Type::Unknown && wanted != Type::Unknown && !is_same_enum {
            let [found, wanted] = [found, wanted].map(|kind| self.names.describe(kind));
            self.note(Fault::new(
                "TypeMismatch",
                format!("in `{}`, {subject} must be {wanted}, not {found}", self.text),
            ));
        }
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let runs_on = |after: &&str| symbol.ends_with(is_in_word) && after.starts_with(is_in_word);
        let after = self.rest.trim_start().strip_prefix(symbol).filter(|after| !runs_on(after));
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn close(&mut self) -> Result<(), Fault> {
        if self.eat(")") { Ok(()) } else { Err(self.expected("`)`")) }
    }

    fn take(&mut self, mut belongs: impl FnMut(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start();
        let (taken, rest) = rest.split_at(rest.find(|next| !belongs(next)).unwrap_or(rest.len()));
        self.rest = rest;
        taken
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.nesting += 1;
        let parsed = if self.nesting > limits::EXPRESSION_DEPTH { Err(too_deep()) } else { read(self) };
        self.nesting -= 1;
        parsed
    }

    fn binary(&mut self, level: usize) -> Parsed {
        let Some(operators) = OPERATORS.get(level) else { return self.nested(Self::operand) };
        if level == COMPARISONS && !self.names.has("not") && self.eat("not") {
            let operand = self.nested(|parser| parser.binary(level))?;
            return self.call("not", Function::Not, vec![operand]);
        }
        let mut left = self.binary(level + 1)?;
        while let Some(&(symbol, function)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            let outer = std::mem::replace(&mut self.context, left.1);
            let right = self.binary(level + 1)?;
            self.context = outer;
            left = self.call(symbol, function, vec![left, right])?;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed {
        for (symbol, function) in [("-", Function::Negate), ("!", Function::Not)] {
            if self.eat(symbol) {
                let operand = self.nested(Self::operand)?;
                return self.call(symbol, function, vec![operand]);
            }
        }
        if self.eat("(") {
            let inner = self.binary(0)?;
            self.close().map(|()| inner)
        } else if self.rest.trim_start().starts_with(|next: char| next.is_ascii_digit() || next == '.') {
            self.literal()
        } else {
            self.named()
        }
    }

    fn literal(&mut self) -> Parsed {
        let mut previous = ' ';
        let digits = self.take(|next| {
            let is_exponent_sign =
                matches!((std::mem::replace(&mut previous, next), next), ('e' | 'E', '+' | '-'));
            next.is_ascii_alphanumeric() || next == '.' || is_exponent_sign
        });
        let value = digits.parse().ok().filter(|value: &f32| *value <= limits::MAGNITUDE);
        let message = || format!("`{digits}` is not a number up to {:e}", limits::MAGNITUDE);
        value
            .map(|value| (Number::Constant(value), Type::Number))
            .ok_or_else(|| Fault::new("InvalidExpression", message()))
    }

    /// A name in quotes of either kind, if one is next.
    fn quoted(&mut self) -> Result<Option<&'a str>, Fault> {
        let Some(quote) = ["'", "\""].into_iter().find(|quote| self.eat(quote)) else { return Ok(None) };
        let (name, rest) = self
            .rest
            .split_once(quote)
            .ok_or_else(|| self.expected(&format!("a closing `{quote}` somewhere")))?;
        self.rest = rest;
        Ok(Some(name))
    }

    fn named(&mut self) -> Parsed {
        let quoted = self.quoted()?;
        let name = quoted.unwrap_or_else(|| self.take(is_in_word));
        if name.is_empty() {
            return Err(self.expected("a number or a parameter"));
        }
        if quoted.is_none() && self.eat("(") {
            return self.function(name);
        }
        let choices = self.names.choices(self.context);
        if let Some(choice) = choices.iter().position(|choice| choice == name) {
            return Ok((Number::Constant(choice as f32), self.context));
        }
        if !choices.is_empty() && !self.names.has(name) && !self.rest.starts_with('.') {
            let fault =
                Fault::new("InvalidValue", format!("`{name}` is not {}", self.names.describe(self.context)));
            return Ok(self.note(fault.suggesting(name, self.names.choices(self.context))));
        }
        let read = match name {
            _ if self.names.has(name) || self.rest.trim_start().starts_with('.') => self.path(name),
            "true" | "false" => Ok((Number::Constant(f32::from(name == "true")), Type::Bool)),
            "state_time" => self.names.state_clock(name, 0).map(|number| (number, Type::Number)),
            "time_left" => self.names.state_clock(name, 1).map(|number| (number, Type::Number)),
            "step_time" => self.names.step_time().map(|number| (number, Type::Number)),
            _ => self.names.read(name, None),
        };
        Ok(read.unwrap_or_else(|fault| self.note(fault)))
    }

    /// Such as `grip.z`, or `grip.translation.z` of a transform.
    fn path(&mut self, first: &str) -> Parsed {
        let mut name = first.to_owned();
        while self.eat(".") {
            let part = self.take(is_in_word);
            if self.names.has(&name) || !self.names.has(&format!("{name}.{part}")) {
                return self.names.read(&name, Some(part));
            }
            name = format!("{name}.{part}");
        }
        self.names.read(&name, None)
    }

    fn function(&mut self, name: &str) -> Parsed {
        if name == "curve" {
            let curve = self.quoted()?.unwrap_or_else(|| self.take(|next| next != ')').trim());
            self.close()?;
            return Ok(self
                .names
                .curve(curve)
                .map_or_else(|fault| self.note(fault), |number| (number, Type::Number)));
        }
        if OF_CLIPS.contains(&name) {
            let clip = self.quoted()?.unwrap_or_else(|| self.take(|next| next != ')').trim());
            self.close()?;
            let answer = self.names.ask_of_clip(name, clip);
            return Ok(answer.map_or_else(|fault| self.note(fault), |number| (number, Type::Bool)));
        }
        let &(_, function) = FUNCTIONS.iter().find(|(known, _)| *known == name).ok_or_else(|| {
            let fault = Fault::new("InvalidExpression", format!("there is no function `{name}`"));
            fault.suggesting(name, FUNCTIONS.iter().map(|(known, _)| *known).chain(["curve"]).chain(OF_CLIPS))
        })?;
        let mut arguments = vec![self.binary(0)?];
        while self.eat(",") {
            arguments.push(self.binary(0)?);
        }
        self.close()?;
        if arguments.len() != function.arity() {
            let message = format!("`{name}` takes {} arguments, not {}", function.arity(), arguments.len());
            return Err(Fault::new("InvalidExpression", message));
        }
        self.call(name, function, arguments)
    }

    fn call(&mut self, symbol: &str, function: Function, arguments: Vec<Typed>) -> Parsed {
        use Function::*;
        let (wanted, result) = match function {
            And | Or | Not => ([Type::Bool; 3], Type::Bool),
            Equal | Unequal => ([arguments[0].1; 3], Type::Bool),
            Less | Greater | AtMost | AtLeast => ([Type::Number; 3], Type::Bool),
            If => ([Type::Bool, arguments[1].1, arguments[1].1], arguments[1].1),
            _ => ([Type::Number; 3], Type::Number),
        };
        for ((_, found), wanted) in arguments.iter().zip(wanted) {
            self.require(*found, wanted, &format!("what `{symbol}` is given"));
        }
        let number = Number::Call(function, arguments.into_iter().map(|(number, _)| number).collect());
        if number.depth() > limits::EXPRESSION_DEPTH { Err(too_deep()) } else { Ok((number, result)) }
    }
}

fn too_deep() -> Fault {
    Fault::new(
        "LimitExceeded",
        format!("the expression is more than {} operations deep", limits::EXPRESSION_DEPTH),
    )
}
