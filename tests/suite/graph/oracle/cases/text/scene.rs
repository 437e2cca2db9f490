//! The top plan: its parameters, clips, masks and mirror.

use super::super::{Scene, VARIABLE};
use super::{Files, joined, key, list, maybe, quoted, table};
use crate::random::case::Base;
use crate::reference::keys::seconds;
use crate::support::{PLAN_FILE, document};
use poseplan::{Plan, Target};
use poseplan_compiler::{
    AssetRef, Compiled, CookOptions, Problem, Refusal, Resolver, SourceDocument, cook_plan,
};
use std::fmt::{self, Display};
use std::sync::Arc;

impl Resolver for Files {
    fn resolve(&self, _: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        Ok(self.rig.clone())
    }

    fn read_text(&self, asset: &AssetRef) -> Result<String, Problem> {
        let number: usize = asset.to_string().trim_end_matches(".plan.toml").parse().unwrap();
        Ok(self.texts[number].clone())
    }
}

impl Scene {
    pub fn compile(&self) -> Result<Arc<Plan>, Refusal> {
        Ok(self.cook(Target::Client)?.plan)
    }

    pub fn cook(&self, target: Target) -> Result<Compiled, Refusal> {
        let files = self.files();
        cook_plan(PLAN_FILE, files.texts.last().unwrap(), &files, &CookOptions::new(target))
    }

    fn files(&self) -> Files {
        let (assets, defaults) = (&self.assets, self.assets.defaults);
        let number = |index: usize| key(format!("n{index}"), defaults.numbers[index]);
        let others = [
            key("vector", defaults.vector),
            key("rotation", defaults.rotation),
            key("stance.choices", "['k0', 'k1', 'k2']"),
        ];
        let spring = table([key("frequency", self.spring[0]), key("damping", self.spring[1])]);
        let sprung = key("sprung", table([key("default", "0.0"), key("spring", spring)]));
        let params = joined(
            [
                key("params", table((0..VARIABLE).map(number).chain(others))),
                key("variables", table([number(VARIABLE), sprung])),
            ],
            "\n",
        );
        let clips = assets.clips.iter().map(|clip| clip.source.clone()).collect();
        let mut files =
            Files { params, texts: Vec::new(), rig: Arc::new(document(assets.skeleton.clone(), clips)) };
        let mut lines = vec![files.layers(&self.layers), Some(files.params.clone())];
        lines.extend([
            key("skeleton", "'rig'"),
            key("root_motion", "'everything'"),
            key("max_events", assets.max_events),
        ]);
        lines.extend([
            key("fallback.hold", seconds(assets.fallback.hold)),
            key("fallback.fade", seconds(assets.fallback.fade)),
        ]);
        lines.extend((0..assets.clips.len()).map(|clip| key(format!("clips.c{clip}"), self.clip(clip))));
        for (index, mask) in assets.masks.iter().enumerate() {
            lines.push(key(
                format!("masks.m{index}"),
                table(mask.iter().map(|(name, weight)| key(name, weight))),
            ));
        }
        if let Some(partners) = &self.partners {
            let pairs = partners.iter().enumerate().filter(|(bone, partner)| bone < partner);
            let bones = key("bones", list(pairs.map(|(bone, partner)| format!("['b{bone}', 'b{partner}']"))));
            let names = [key("curves", "[['frown', 'smile']]"), key("markers", "[['a', 'b'], ['e0', 'e1']]")];
            lines.push(key("mirrors.across", table([key("axis", "'x'"), bones].into_iter().chain(names))));
        }
        let lod = |drop: &Vec<usize>| table([key("drop", list(drop.iter().map(|bone| quoted("b", bone))))]);
        lines.push(key("lods", list(self.lods.iter().map(lod))));
        lines.push(key("curves", "['blink', 'frown', 'smile']"));
        files.texts.push(joined(lines, "\n"));
        files
    }

    fn clip(&self, index: usize) -> String {
        let clip = &self.assets.clips[index];
        let mark = |time: i64, name: String| table([key("name", name), key("time", seconds(time))]);
        let base = clip.additive.map(|additive| match additive.base {
            Base::FirstFrame => "'first_frame'".to_owned(),
            Base::Reference => "'reference'".to_owned(),
            Base::Frame { clip, time } => table([key("clip", quoted("c", clip)), key("time", seconds(time))]),
        });
        table([
            Some(format!("file = 'rig', index = {index}, tolerance = 0, loop = {}", clip.looping)),
            key("root_motion", self.has_root_motion[index]),
            maybe(
                "additive",
                clip.additive.map(|additive| if additive.is_mesh { "'mesh'" } else { "'local'" }),
            ),
            maybe("base", base),
            key(
                "events",
                list(clip.events.iter().enumerate().map(|(at, &time)| mark(time, quoted("e", at)))),
            ),
            key(
                "markers",
                list(self.markers[index].iter().map(|&(time, name)| mark(time, quoted("", name)))),
            ),
        ])
    }
}

impl Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.files()
            .texts
            .iter()
            .enumerate()
            .try_for_each(|(index, text)| writeln!(out, "# file {index}\n{text}"))
    }
}
