//! Compiling plans that include others, from memory.

use super::biped::biped_file;
use crate::puppet::{Puppet, puppet_file};
use crate::support::PLAN_FILE;
use poseplan::{Plan, Target};
use poseplan_compiler::{
    AssetRef, Code, Compiled, CookOptions, Problem, Refusal, Resolver, SourceDocument, cook_plan,
};
use std::sync::Arc;

/// Texts by path. The documents `puppet` and `biped` are beside the top plan.
pub struct Files<'a>(pub &'a [(&'a str, &'a str)]);

fn missing(asset: &AssetRef) -> Problem {
    Problem::error(Code::FileUnreadable, format!("there is no `{asset}`"))
}

impl Resolver for Files<'_> {
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        match asset.to_string().as_str() {
            "puppet" => Ok(puppet_file().into()),
            "biped" => Ok(biped_file(1.0).into()),
            "flipped_biped" => Ok(biped_file(-1.0).into()),
            _ => Err(missing(asset)),
        }
    }

    fn read_bytes(&self, asset: &AssetRef) -> Result<Vec<u8>, Problem> {
        let found = self.0.iter().find(|(path, _)| *path == asset.to_string());
        found.map(|(_, text)| text.as_bytes().to_vec()).ok_or_else(|| missing(asset))
    }
}

impl Files<'_> {
    pub fn cook(&self, top: &str, target: Target) -> Result<Compiled, Refusal> {
        cook_plan(PLAN_FILE, top, self, &CookOptions::new(target))
    }

    pub fn compile(&self, top: &str) -> Compiled {
        self.cook(top, Target::Client).unwrap_or_else(|refusal| panic!("{refusal}"))
    }

    /// From the artifact, as a game has it.
    pub fn play(&self, top: &str) -> Puppet {
        Puppet::of(&Plan::load(&self.compile(top).artifact).unwrap())
    }

    /// There must be one error, and it must be on the one line, of any file, that has `# here`.
    #[track_caller]
    pub fn refuses(&self, top: &str, code: Code) -> Problem {
        let Err(refusal) = self.cook(top, Target::Client) else { panic!("it was accepted") };
        let errors: Vec<&Problem> = refusal.0.iter().filter(|problem| problem.is_error()).collect();
        let marked = |&(path, text): &(&str, &str)| {
            Some((path.to_owned(), Some(text.lines().position(|line| line.contains("# here"))? + 1)))
        };
        let expected = [(PLAN_FILE, top)].iter().chain(self.0).find_map(marked);
        let found = |problem: &&Problem| (problem.code, problem.place.clone().map(|it| (it.file, it.line)));
        assert_eq!(errors.iter().map(found).collect::<Vec<_>>(), [(code, expected)], "{refusal}");
        errors[0].clone()
    }
}

pub const ALONE: Files<'_> = Files(&[]);

impl Puppet {
    /// The first word of each of the program's lines.
    pub fn tasks(&self) -> Vec<String> {
        let first = |line: &String| line.split([' ', ',']).next().unwrap().to_owned();
        self.character.explain().program.iter().map(first).collect()
    }

    pub fn curve(&mut self, name: &str) -> f32 {
        let curve = self.plan.curves().iter().position(|known| known == name).unwrap();
        self.character.evaluate(&mut self.workspace).curves()[curve]
    }
}
