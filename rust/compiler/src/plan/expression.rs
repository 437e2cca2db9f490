//! Arithmetic on parameters, such as `clamp(1 - speed / 300, 0, 1)`.

use super::scope::Scope;
use crate::{Code, Problem};
use poseplan::def::{Function, Number};
use poseplan::{ParamValue, limits};

const FUNCTIONS: &[(&str, Function)] = &[
    ("abs", Function::Abs),
    ("sqrt", Function::Sqrt),
    ("min", Function::Min),
    ("max", Function::Max),
    ("clamp", Function::Clamp),
    ("lerp", Function::Lerp),
];

/// From the loosest binding to the tightest.
const OPERATORS: &[&[(char, Function)]] = &[
    &[('+', Function::Add), ('-', Function::Subtract)],
    &[('*', Function::Multiply), ('/', Function::Divide)],
];

type Parsed = Result<Number, Problem>;

pub(super) fn parse(text: &str, scope: &Scope<'_>) -> Result<Number, Vec<Problem>> {
    // A parameter's whole name works even if it has spaces or dashes.
    if scope.params.iter().any(|(name, _)| *name == text) {
        return param(text, None, scope).map_err(|problem| vec![problem]);
    }
    let mut parser = Parser { text, rest: text, scope, nesting: 0, problems: Vec::new() };
    match parser.binary(0) {
        Ok(_) if !parser.rest.trim().is_empty() => parser.problems.push(parser.expected("an operator")),
        Ok(number) if parser.problems.is_empty() => return Ok(number),
        parsed => parser.problems.extend(parsed.err()),
    }
    Err(parser.problems)
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    scope: &'a Scope<'a>,
    nesting: usize,
    /// Those that reading can go on past.
    problems: Vec<Problem>,
}

impl<'a> Parser<'a> {
    fn expected(&self, what: &str) -> Problem {
        let place = match self.rest.trim() {
            "" => "at its end".to_owned(),
            rest => format!("before `{rest}`"),
        };
        Problem::error(Code::InvalidExpression, format!("`{}` needs {what} {place}", self.text))
    }

    fn eat(&mut self, symbol: char) -> bool {
        let after = self.rest.trim_start().strip_prefix(symbol);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn close(&mut self) -> Result<(), Problem> {
        if self.eat(')') { Ok(()) } else { Err(self.expected("`)`")) }
    }

    fn take(&mut self, mut belongs: impl FnMut(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start();
        let (taken, rest) = rest.split_at(rest.find(|next| !belongs(next)).unwrap_or(rest.len()));
        self.rest = rest;
        taken
    }

    fn word(&mut self) -> &'a str {
        self.take(|next| next.is_alphanumeric() || next == '_')
    }

    fn binary(&mut self, level: usize) -> Parsed {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, function)) = operators.iter().find(|(symbol, _)| self.eat(*symbol)) {
            left = call(function, vec![left, self.binary(level + 1)?])?;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed {
        self.nesting += 1;
        let operand = if self.nesting > limits::EXPRESSION_DEPTH {
            return Err(too_deep());
        } else if self.eat('-') {
            call(Function::Negate, vec![self.operand()?])?
        } else if self.eat('(') {
            let inner = self.binary(0)?;
            self.close()?;
            inner
        } else if self.rest.trim_start().starts_with(|next: char| next.is_ascii_digit() || next == '.') {
            self.literal()?
        } else {
            self.named()?
        };
        self.nesting -= 1;
        Ok(operand)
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
        value.map(Number::Constant).ok_or_else(|| Problem::error(Code::InvalidExpression, message()))
    }

    fn named(&mut self) -> Parsed {
        let name = self.word();
        if name.is_empty() {
            return Err(self.expected("a number or a parameter"));
        }
        if !self.eat('(') {
            let component = self.eat('.').then(|| self.word());
            return param(name, component, self.scope).or_else(|problem| {
                self.problems.extend((!self.problems.contains(&problem)).then_some(problem));
                Ok(Number::Constant(0.0))
            });
        }
        let &(_, function) = FUNCTIONS.iter().find(|(known, _)| *known == name).ok_or_else(|| {
            let problem = Problem::error(Code::InvalidExpression, format!("there is no function `{name}`"));
            problem.suggesting(name, FUNCTIONS.iter().map(|(known, _)| known))
        })?;
        let mut arguments = vec![self.binary(0)?];
        while self.eat(',') {
            arguments.push(self.binary(0)?);
        }
        self.close()?;
        if arguments.len() != function.arity() {
            let message = format!("`{name}` takes {} arguments, not {}", function.arity(), arguments.len());
            return Err(Problem::error(Code::InvalidExpression, message));
        }
        call(function, arguments)
    }
}

fn too_deep() -> Problem {
    Problem::error(
        Code::LimitExceeded,
        format!("the expression is more than {} operations deep", limits::EXPRESSION_DEPTH),
    )
}

fn call(function: Function, arguments: Vec<Number>) -> Parsed {
    let number = Number::Call(function, arguments);
    if number.depth() > limits::EXPRESSION_DEPTH { Err(too_deep()) } else { Ok(number) }
}

fn param(name: &str, component: Option<&str>, scope: &Scope<'_>) -> Parsed {
    let (param, default) = scope.param(name)?;
    let mismatch = |message: String| Err(Problem::error(Code::TypeMismatch, message));
    let component = match (default, component) {
        (None, _) | (Some(ParamValue::Float(_)), None) => 0,
        (Some(ParamValue::Vector(_) | ParamValue::Rotation(_)), Some(axis @ ("x" | "y" | "z"))) => {
            axis.as_bytes()[0] - b'x'
        }
        (Some(ParamValue::Rotation(_)), Some("w")) => 3,
        (Some(value), None) => {
            return mismatch(format!(
                "`{name}` is a {}; use one of its numbers, such as `{name}.x`",
                value.kind()
            ));
        }
        (Some(value), Some(part)) => {
            return mismatch(format!("`{name}` is a {}, which has no `{part}`", value.kind()));
        }
    };
    Ok(Number::Param(param, component))
}
