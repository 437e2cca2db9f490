//! Typed parameters and expressions.

use crate::puppet::{Puppet, assert_near, layer, try_compile, turn};
use poseplan::glam::Vec3;
use poseplan::{Scalar, Transform};
use poseplan_compiler::{Compiled, Refusal};

const PARAMS: &str = r#"skeleton = "puppet"
[params]
speed = { default = 3.0, range = [0.0, 8.0], unit = "cm/s", description = "Along the ground" }
count = { default = 2, integer = true }
aiming = true
stance = { choices = ["stand", "crouch", "lie down"], default = "crouch" }
grip = { default = { translation = [1.0, 2.0, 3.0] } }
[variables]
saved = 4.0
[clips]
ramp = { file = "puppet", name = "ramp", curves = { rise = [[0.0, 0.0], [1.0, 8.0]] } }
"#;

/// The expression is the hand's local Y.
fn compile(expression: &str) -> Result<Compiled, Refusal> {
    let write = format!(
        "[[constraints]]\nname = 'y'\nwrite_bone = {{ bone = 'hand', translation = [0, \"{expression}\", 0] }}"
    );
    try_compile(&format!("{PARAMS}{}{write}", layer("base", "clip = 'ramp'", "")))
}

fn puppet(expression: &str) -> Puppet {
    Puppet::of(&compile(expression).unwrap().plan)
}

#[test]
fn expressions_have_the_usual_meaning_and_precedence() {
    for (expression, value) in [
        ("speed > 2 and speed <= 3", 1.0),
        ("speed < 3 or count != 2", 0.0),
        ("aiming or false and false", 1.0),
        ("not speed > 5 && !(count >= 3)", 1.0),
        ("1 + 1 == count", 1.0),
        ("stance == crouch", 1.0),
        ("stance == 'lie down'", 0.0),
        ("if(aiming, speed * 2, 1 / 0)", 6.0),
        ("if(false and 0 / 0 > 1, 1, saved)", 4.0),
        ("grip.translation.z + grip.scale.x", 4.0),
    ] {
        let mut puppet = puppet(expression);
        assert_eq!((puppet.step(0.0).y("hand"), puppet.diagnostics()), (value, vec![]), "{expression}");
    }
}

#[test]
fn type_errors_are_refused() {
    for (expression, code) in [
        ("speed and aiming", "TypeMismatch"),
        ("aiming + 1", "TypeMismatch"),
        ("stance > 1", "TypeMismatch"),
        ("stance == 1", "TypeMismatch"),
        ("stance", "TypeMismatch"),
        ("if(speed, 1, 2)", "TypeMismatch"),
        ("1 < speed < 3", "TypeMismatch"),
        ("grip", "TypeMismatch"),
        ("stance == crouhc", "InvalidValue"),
        ("curve('rse')", "UnknownCurve"),
        ("state_time", "InvalidExpression"),
        ("speed = 1", "InvalidExpression"),
    ] {
        let refusal = compile(expression).unwrap_err();
        assert_eq!(
            refusal.0.iter().map(|problem| problem.code.name()).collect::<Vec<_>>(),
            [code],
            "{expression}"
        );
    }
}

#[test]
fn a_value_is_brought_into_its_type_and_range() {
    assert_eq!(puppet("speed").set("speed", 50.0).step(0.0).y("hand"), 8.0);
    assert_eq!(puppet("count").set("count", 4.6).step(0.0).y("hand"), 5.0);
    assert_eq!(puppet("aiming").set("aiming", -0.2).step(0.0).y("hand"), 1.0);
    assert_eq!(puppet("aiming").set("aiming", false).step(0.0).y("hand"), 0.0);
    assert_eq!(puppet("stance == 'lie down'").set("stance", 99.0).step(0.0).y("hand"), 1.0);
}

#[test]
fn an_expression_sees_a_curve_as_the_last_update_left_it() {
    let mut puppet = puppet("curve('rise')");
    assert_eq!([0.25, 0.25, 0.25].map(|step| puppet.step(step).y("hand")), [0.0, 2.0, 4.0]);
}

#[test]
fn the_game_sees_parameters_with_their_descriptions_and_cannot_set_variables() {
    let mut puppet = puppet("grip.translation.y * grip.scale.x + curve(rise)");
    let plan = puppet.plan.clone();
    let info = plan.param_info(plan.param("speed").unwrap()).unwrap();
    assert_eq!((info.range, &*info.unit, &*info.description), (Some([0.0, 8.0]), "cm/s", "Along the ground"));
    assert_eq!(plan.param_info(plan.param("aiming").unwrap()).unwrap().scalar, Scalar::Bool);
    assert_eq!(plan.choice(plan.param("stance").unwrap(), "lie down"), Some(2.0.into()));
    assert_eq!((plan.params().len(), plan.param("saved")), (7, None));
    assert!(puppet.controls.set(poseplan::ParamId(7), 1.0).is_err());

    let grip = Transform { scale: Vec3::splat(3.0), ..Transform::rigid(Vec3::Y * 5.0, turn(10.0)) };
    assert!(puppet.controls.set_transform(plan.param("speed").unwrap(), &grip).is_err());
    puppet.controls.set_transform(plan.param("grip.translation").unwrap(), &grip).unwrap();
    assert_near(puppet.step(0.0).y("hand"), 15.0);
}

#[test]
fn bad_declarations_are_refused() {
    for (declaration, code) in [
        ("[params]\na = { default = 9.0, range = [0, 1] }", "InvalidValue"),
        ("[params]\na = { default = 0.5, integer = true }", "InvalidValue"),
        ("[params]\na = { default = true, range = [0, 1] }", "UnknownKey"),
        ("[params]\na = { choices = ['x', 'x'] }", "DuplicateName"),
        ("[params]\na = { choices = [] }", "InvalidValue"),
        ("[params]\na = { unit = 'cm' }", "MissingKey"),
        ("[params]\na = 1\n[variables]\na = 1", "DuplicateName"),
        ("[variables]\na = [1, 2, 3]", "TypeMismatch"),
        ("[variables]\na = { default = 0, spring = { frequency = 0 } }", "InvalidValue"),
    ] {
        let refusal = try_compile(&format!("skeleton = 'puppet'\n{declaration}")).unwrap_err();
        assert_eq!(refusal.0[0].code.name(), code, "{declaration}");
    }
}

#[test]
fn a_reload_carries_an_enum_by_its_name() {
    let mut old = puppet("speed");
    old.set("stance", 2.0);
    let write = "[[constraints]]\nname = 'y'\nwrite_bone = { bone = 'hand', translation = [0, \"stance == 'lie down'\", 0] }";
    let reordered =
        PARAMS.replace(r#"["stand", "crouch", "lie down"]"#, r#"["lie down", "stand", "crouch"]"#);
    let mut new = Puppet::of(&try_compile(&format!("{reordered}{write}")).unwrap().plan);
    new.controls = old.controls.carried_to(&new.plan);
    assert_eq!(new.step(0.0).y("hand"), 1.0);
}
