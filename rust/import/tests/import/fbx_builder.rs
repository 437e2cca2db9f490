//! Writes small ASCII FBX files with one take. Objects are numbered by the test, and 0 is the scene's root.

use crate::support::Imported;
use poseplan_import::{Format, ImportOptions, import_bytes};

const TIME_UNITS_PER_SECOND: f64 = 46_186_158_000.0;
const STACK: usize = 100_000;
const LAYER: usize = STACK + 1;

#[derive(Clone)]
pub struct Fbx {
    settings: String,
    take: String,
    objects: String,
    connections: String,
    last_id: usize,
}

impl Fbx {
    /// Y up, in centimetres, at 10 frames a second, with a take from 0 to 1 s.
    pub fn new() -> Self {
        let (settings, take, objects, connections) = Default::default();
        Self { settings, take, objects, connections, last_id: LAYER }.take(Some((0.0, 1.0)))
    }

    pub fn settings(mut self, settings: &[(&str, f64)]) -> Self {
        self.settings.extend(settings.iter().map(|(name, value)| property(name, &value.to_string())));
        self
    }

    pub fn take(mut self, span: Option<(f64, f64)>) -> Self {
        let ends = span.into_iter().flat_map(|(start, stop)| [("LocalStart", start), ("LocalStop", stop)]);
        self.take = ends
            .map(|(name, seconds)| format!("P: \"{name}\", \"KTime\", \"Time\", \"\",{}\n", time(seconds)))
            .collect();
        self
    }

    pub fn bone(mut self, id: usize, name: &str, parent: usize, properties: &[(&str, &str)]) -> Self {
        let attribute = self.object("NodeAttribute", "", "LimbNode", "TypeFlags: \"Skeleton\"");
        self.link(attribute, id).node(id, name, parent, properties)
    }

    pub fn node(mut self, id: usize, name: &str, parent: usize, properties: &[(&str, &str)]) -> Self {
        // Without this a node would get FBX's rarer way of inheriting scale.
        let usual =
            properties.iter().all(|&(name, _)| name != "InheritType").then_some(&("InheritType", "1"));
        let properties: String =
            properties.iter().chain(usual).map(|(name, value)| property(name, value)).collect();
        self.objects +=
            &format!("Model: {id}, \"Model::{name}\", \"Null\" {{\nProperties70: {{\n{properties}}}\n}}\n");
        self.link(id, parent)
    }

    /// Linear keys on one component, such as `X`, of a property.
    pub fn keys(self, id: usize, property: &str, component: &str, keys: &[(f64, f64)]) -> Self {
        self.curve(id, property, component, keys, 4)
    }

    pub fn stepped_keys(self, id: usize, property: &str, component: &str, keys: &[(f64, f64)]) -> Self {
        self.curve(id, property, component, keys, 2)
    }

    fn curve(mut self, id: usize, target: &str, component: &str, keys: &[(f64, f64)], flags: u32) -> Self {
        let default = if target == "Lcl Scaling" { "1" } else { "0" };
        let defaults = ["d|X", "d|Y", "d|Z"].map(|name| property(name, default)).concat();
        let value = self.object("AnimationCurveNode", "", "", &format!("Properties70: {{\n{defaults}}}"));
        let arrays = [
            array("KeyTime", keys.iter().map(|key| time(key.0))),
            array("KeyValueFloat", keys.iter().map(|key| key.1)),
            array("KeyAttrFlags", [flags]),
            array("KeyAttrDataFloat", [0; 4]),
            array("KeyAttrRefCount", [keys.len()]),
        ];
        let curve = self.object("AnimationCurve", "", "", &arrays.concat());
        self.connections +=
            &format!("C: \"OP\",{value},{id}, \"{target}\"\nC: \"OP\",{curve},{value}, \"d|{component}\"\n");
        self.link(value, LAYER)
    }

    /// A bind pose in which each listed node has a uniform scale and a position.
    pub fn bind_pose(mut self, nodes: &[(usize, f64, [f64; 3])]) -> Self {
        let entry = |&(id, scale, position): &(usize, f64, [f64; 3])| {
            format!("PoseNode: {{\nNode: {id}\n{}}}\n", matrix("Matrix", scale, position))
        };
        let entries: String = nodes.iter().map(entry).collect();
        self.object("Pose", "", "BindPose", &format!("Type: \"BindPose\"\n{entries}"));
        self
    }

    /// Makes a node a skin's joint, bound at `position`.
    pub fn joint(mut self, id: usize, position: [f64; 3]) -> Self {
        let skin = self.object("Deformer", "", "Skin", "");
        let matrices = matrix("Transform", 1.0, [0.0; 3]) + &matrix("TransformLink", 1.0, position);
        let cluster = self.object("Deformer", "", "Cluster", &matrices);
        self.link(cluster, skin).link(id, cluster)
    }

    /// A deformer with one channel, which has one shape and goes from 0 to `percent` over a second.
    pub fn blend_shape(mut self, deformer: &str, channel: &str, percent: f64) -> Self {
        let deformer = self.object("Deformer", deformer, "BlendShape", "");
        let properties = format!("Properties70: {{\n{}}}", property("DeformPercent", "0"));
        let channel = self.object("Deformer", channel, "BlendShapeChannel", &properties);
        self.link(channel, deformer).keys(
            channel,
            "DeformPercent",
            "DeformPercent",
            &[(0.0, 0.0), (1.0, percent)],
        )
    }

    fn object(&mut self, class: &str, name: &str, kind: &str, body: &str) -> usize {
        self.last_id += 1;
        self.objects +=
            &format!("{class}: {}, \"{class}::{name}\", \"{kind}\" {{\n{body}\n}}\n", self.last_id);
        self.last_id
    }

    fn link(mut self, child: usize, parent: usize) -> Self {
        self.connections += &format!("C: \"OO\",{child},{parent}\n");
        self
    }

    pub fn text(&self) -> String {
        let Self { settings, take, objects, connections, .. } = self;
        let defaults = [("TimeMode", "14"), ("CustomFrameRate", "10"), ("UnitScaleFactor", "1")];
        let unset = defaults.iter().filter(|(name, _)| !settings.contains(name));
        let defaults: String = unset.map(|(name, value)| property(name, value)).collect();
        format!(
            "; FBX 7.5.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7500\n}}
GlobalSettings: {{\nProperties70: {{\n{defaults}{settings}}}\n}}
Objects: {{\n{objects}AnimationStack: {STACK}, \"AnimStack::wave\", \"\" {{\nProperties70: {{\n{take}}}\n}}
AnimationLayer: {LAYER}, \"AnimLayer::base\", \"\" {{\n}}\n}}
Connections: {{\nC: \"OO\",{LAYER},{STACK}\n{connections}}}\n"
        )
    }

    pub fn import(&self) -> Imported {
        import_fbx(self.text())
    }
}

pub fn import_fbx(bytes: impl AsRef<[u8]>) -> Imported {
    import_bytes(Format::Fbx, "test.fbx", bytes.as_ref(), &ImportOptions::default())
}

fn property(name: &str, value: &str) -> String {
    let kind = if value.contains(',') { "Vector3D" } else { "Number" };
    format!("P: \"{name}\", \"{kind}\", \"\", \"A\",{value}\n")
}

fn time(seconds: f64) -> i64 {
    (seconds * TIME_UNITS_PER_SECOND).round() as i64
}

fn array<T: ToString>(name: &str, items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    format!("{name}: *{} {{\na: {}\n}}\n", items.len(), items.join(","))
}

fn matrix(name: &str, scale: f64, [x, y, z]: [f64; 3]) -> String {
    array(name, [scale, 0.0, 0.0, 0.0, 0.0, scale, 0.0, 0.0, 0.0, 0.0, scale, 0.0, x, y, z, 1.0])
}
