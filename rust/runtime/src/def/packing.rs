//! Where each parameter's numbers lie in a character's state. Most have only one.

use super::{ParamDef, ParamRole, ParamValue};
use std::ops::Range;

/// The first number of each parameter, and then the count of all.
#[derive(Debug, Default)]
pub(crate) struct Packing(Vec<u32>);

/// One character's numbers, as expressions read them.
#[derive(Debug, Default)]
pub(crate) struct Params<'a> {
    starts: &'a [u32],
    numbers: &'a [f32],
}

impl Packing {
    pub fn of(params: &[ParamDef]) -> Self {
        let width = |param: &ParamDef| match (&param.role, param.default) {
            // A spring has a value, a velocity and a target; the clock has a state's two times and the step.
            (ParamRole::Variable(Some(_)) | ParamRole::StateClock, _) | (_, ParamValue::Vector(_)) => 3,
            (_, ParamValue::Float(_)) => 1,
            (_, ParamValue::Rotation(_)) => 4,
        };
        let ends = params.iter().scan(0, |end, param| {
            *end += width(param);
            Some(*end)
        });
        Self(std::iter::once(0).chain(ends).collect())
    }

    /// How many numbers there are in all.
    pub fn count(&self) -> usize {
        self.0.last().map_or(0, |&count| count as usize)
    }

    #[inline(always)]
    pub fn start(&self, param: usize) -> usize {
        self.0[param] as usize
    }

    #[inline(always)]
    pub fn range(&self, param: usize) -> Range<usize> {
        self.start(param)..self.start(param + 1)
    }

    #[inline(always)]
    pub fn over<'a>(&'a self, numbers: &'a [f32]) -> Params<'a> {
        Params { starts: &self.0, numbers }
    }

    /// Takes as many of `components` as the parameter has.
    #[inline(always)]
    pub fn put(&self, param: usize, components: [f32; 4], numbers: &mut [f32]) {
        match &mut numbers[self.range(param)] {
            [only] => *only = components[0],
            [x, y, z] => (*x, *y, *z) = (components[0], components[1], components[2]),
            own => own.iter_mut().zip(components).for_each(|(own, component)| *own = component),
        }
    }

    /// With 0 for the components that the parameter lacks.
    #[inline(always)]
    pub fn get(&self, param: usize, numbers: &[f32]) -> [f32; 4] {
        let own = &numbers[self.range(param)];
        std::array::from_fn(|at| own.get(at).copied().unwrap_or(0.0))
    }

    /// Every parameter and variable at its default, and every spring at rest there.
    pub fn defaults(&self, params: &[ParamDef]) -> Vec<f32> {
        let mut numbers = vec![0.0; self.count()];
        for (index, param) in params.iter().enumerate() {
            let mut components = param.default.components();
            if let ParamRole::Variable(Some(_)) = param.role {
                components[2] = components[0];
            }
            self.put(index, components, &mut numbers);
        }
        numbers
    }
}

impl Params<'_> {
    /// A parameter's first three components.
    #[inline(always)]
    pub fn vector(&self, param: usize) -> Option<glam::Vec3> {
        let start = self.starts[param] as usize;
        self.numbers.get(start..start + 3).map(glam::Vec3::from_slice)
    }

    /// A damaged plan may ask for a component that the last parameter lacks.
    #[inline(always)]
    pub fn get(&self, param: usize, component: u8) -> f32 {
        self.numbers.get(self.starts[param] as usize + usize::from(component)).copied().unwrap_or(0.0)
    }
}
