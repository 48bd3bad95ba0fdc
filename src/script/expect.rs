//! `expect`: a condition that must be true, taken apart so that a failure shows what it compared.

use rhai::{AST, Dynamic, Engine, EvalAltResult, Expr, FnCallExpr, Module, Position, Scope, Stmt};

use super::data::described;
use super::guard::Outcome;

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// Runs `code`, and fails unless its last statement is true.
pub fn expect(engine: &Engine, scope: &mut Scope, code: &AST) -> Outcome<Dynamic> {
    let is_constant = |statement: &Stmt| matches!(statement, Stmt::Var(..)) && restates(statement);
    let (condition, prelude) = match code.statements().split_last() {
        Some((Stmt::Expr(last), before)) if before.iter().all(is_constant) => {
            ((**last).clone(), before)
        }
        Some((Stmt::FnCall(call, place), before)) if before.iter().all(is_constant) => {
            (Expr::FnCall(call.clone(), *place), before)
        }
        _ => {
            let remedy = "`expect` takes one condition, such as `last.total < 99`. Put statements in an `eval` before it.";
            return Err(remedy.into());
        }
    };
    let mut test = Test {
        engine,
        scope,
        code,
        prelude,
        compared: Vec::new(),
    };
    if test.holds(&condition)? {
        return Ok(Dynamic::UNIT);
    }
    let (place, compared): (Vec<_>, Vec<_>) = test.compared.into_iter().unzip();
    let message = match compared.is_empty() {
        true => "This was expected to be true, and is false.".to_owned(),
        false => format!(
            "This was expected to be true, but {}.",
            compared.join(", and ")
        ),
    };
    Err(failure(
        message,
        place.last().copied().unwrap_or(condition.start_position()),
    ))
}

/// Whether `statement` is `const NAME = NAME`, by which `eval` makes a constant global again.
fn restates(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Var(it, ..) if matches!(&it.1, Expr::Variable(value, ..) if value.1 == it.0.name))
}

fn failure(message: String, place: Position) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(message.into(), place).into()
}

struct Test<'a, 's> {
    engine: &'a Engine,
    scope: &'a mut Scope<'s>,
    code: &'a AST,
    prelude: &'a [Stmt],
    /// The comparisons that have decided the result, with their values.
    compared: Vec<(Position, String)>,
}

impl Test<'_, '_> {
    fn value(&mut self, expression: &Expr) -> Outcome<Dynamic> {
        let last = Stmt::Expr(expression.clone().into());
        let functions: &std::rc::Rc<Module> = self.code.as_ref();
        let code = AST::new(
            self.prelude.iter().cloned().chain([last]),
            functions.clone(),
        );
        self.engine.eval_ast_with_scope(self.scope, &code)
    }

    fn holds(&mut self, condition: &Expr) -> Outcome<bool> {
        match condition {
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                let (decisive, earlier) = (matches!(condition, Expr::Or(..)), self.compared.len());
                for part in parts.iter() {
                    let before = self.compared.len();
                    if self.holds(part)? == decisive {
                        self.compared.drain(earlier..before);
                        return Ok(decisive);
                    }
                }
                Ok(!decisive)
            }
            Expr::FnCall(call, _) if call.name == "!" => Ok(!self.holds(&call.args[0])?),
            Expr::FnCall(call, place)
                if call.args.len() == 2
                    && (call.name == "contains" || COMPARISONS.contains(&call.name.as_str())) =>
            {
                self.compare(call, *place)
            }
            other => {
                let value = self.value(other)?;
                value.as_bool().map_err(|_| {
                    let message = format!(
                        "This gives {}. Compare it, so that it is true or false.",
                        described(&value)
                    );
                    failure(message, other.start_position())
                })
            }
        }
    }

    fn compare(&mut self, call: &FnCallExpr, place: Position) -> Outcome<bool> {
        let (mut left, mut right) = (self.value(&call.args[0])?, self.value(&call.args[1])?);
        let mut operator = call.name.as_str();
        if operator == "contains" {
            (left, operator, right) = (right, "in", left);
        }
        // Rhai compares `()` with anything, so a misspelt field would pass unnoticed.
        let is_meant = call.args.iter().any(|side| matches!(side, Expr::Unit(_)));
        if (left.is_unit() || right.is_unit()) && !is_meant {
            let message = "One side is `()`, which is nothing. Check its fields with `eval last`, or compare it with `()`.";
            return Err(failure(message.to_owned(), place));
        }
        let shown = |value: &Dynamic| match value.is_unit() || value.is_int() || value.is_float() {
            true => format!("{value:?}"),
            false => described(value),
        };
        let written = format!("{} {operator} {}", shown(&left), shown(&right));
        let mut sides = Scope::from_iter([("left", left), ("right", right)]);
        let code = format!("left {operator} right");
        let holds =
            (self.engine.eval_expression_with_scope(&mut sides, &code)).map_err(|mut error| {
                error.set_position(place);
                error
            })?;
        self.compared.push((place, format!("{written} is {holds}")));
        Ok(holds)
    }
}
