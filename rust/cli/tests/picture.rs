//! Contact sheets, judged from their decoded pixels.

use poseplan::glam::{Quat, Vec2, Vec3, vec2, vec3};
use poseplan::{Bone, BoneIndex, Skeleton, Transform};
use poseplan_cli::picture::*;
use tiny_skia::Pixmap;

const BLUE: usize = 0;
const ORANGE: usize = 1;

fn chain(offsets: impl IntoIterator<Item = Vec3>) -> Skeleton {
    let bones = (0u16..).zip(offsets).map(|(index, offset)| Bone {
        name: format!("link{index}"),
        parent: index.checked_sub(1).map(BoneIndex),
        rest: Transform::rigid(offset, Quat::IDENTITY),
    });
    Skeleton::new(bones.collect()).unwrap()
}

fn at_rest(skeleton: &Skeleton, colour: usize) -> Panel {
    let pose = skeleton.to_component(skeleton.rest_pose());
    Panel {
        caption: "rest".into(),
        colours: vec![colour; pose.len()],
        pose,
        markers: Vec::new(),
        mover: None,
    }
}

fn sheet(skeleton: &Skeleton, panels: Vec<Panel>, view: Vec3) -> Sheet<'_> {
    Sheet { skeleton, title: "Test".into(), panels, legend: Vec::new(), view }
}

fn draw(sheet: &Sheet) -> Pixmap {
    Pixmap::decode_png(&render(sheet).unwrap()).unwrap()
}

/// Where the picture is clearly blue, or clearly orange.
fn pixels_of(picture: &Pixmap, colour: usize) -> Vec<Vec2> {
    let matches = (0..).zip(picture.pixels()).filter(|(_, pixel)| {
        let warmth = i32::from(pixel.red()) - i32::from(pixel.blue());
        if colour == ORANGE { warmth > 50 } else { warmth < -50 }
    });
    matches
        .map(|(index, _)| vec2((index % picture.width()) as f32, (index / picture.width()) as f32))
        .collect()
}

fn extent(pixels: &[Vec2]) -> Vec2 {
    pixels.iter().copied().fold(Vec2::MIN, Vec2::max) - pixels.iter().copied().fold(Vec2::MAX, Vec2::min)
}

fn middle(pixels: &[Vec2]) -> Vec2 {
    pixels.iter().sum::<Vec2>() / pixels.len() as f32
}

fn with_orange_arm(skeleton: &Skeleton, arm: &str) -> Panel {
    let colours = skeleton.indices().map(|bone| usize::from(skeleton.path(bone).contains(arm)));
    Panel { colours: colours.collect(), ..at_rest(skeleton, BLUE) }
}

#[test]
fn someone_facing_us_has_their_left_hand_on_our_right() {
    let skeleton = poseplan_demo_character::document().skeleton;
    let picture = draw(&sheet(&skeleton, vec![with_orange_arm(&skeleton, "lowerarm_l")], Vec3::NEG_Y));
    assert!(middle(&pixels_of(&picture, ORANGE)).x > middle(&pixels_of(&picture, BLUE)).x + 40.0);
}

#[test]
fn the_near_arm_hides_the_far_one() {
    let skeleton = poseplan_demo_character::document().skeleton;
    let [near, far] = ["upperarm_r", "upperarm_l"].map(|arm| {
        pixels_of(&draw(&sheet(&skeleton, vec![with_orange_arm(&skeleton, arm)], Vec3::X)), ORANGE).len()
    });
    assert!(near > 1000 && far < 20, "{near} {far}");
}

#[test]
fn panels_share_one_scale_and_up_is_up() {
    let (tall, short) = (chain([Vec3::ZERO, Vec3::Z * 100.0]), chain([Vec3::ZERO, Vec3::Z * 50.0]));
    let picture = draw(&sheet(&tall, vec![at_rest(&tall, BLUE), at_rest(&short, ORANGE)], Vec3::X));
    let (tall, short) = (pixels_of(&picture, BLUE), pixels_of(&picture, ORANGE));
    assert!((extent(&short).y / extent(&tall).y - 0.5).abs() < 0.05);
    assert!(middle(&short).y > middle(&tall).y + 50.0);
}

#[test]
fn a_rig_of_any_size_and_place_fills_its_panel() {
    for (start, length) in
        [(Vec3::ZERO, 0.01), (Vec3::ZERO, 1e4), (vec3(5e4, -2e4, 9e3), 180.0), (Vec3::NEG_Z * 1e9, 1e9)]
    {
        let skeleton = chain([start, Vec3::Z * length]);
        let picture = draw(&sheet(&skeleton, vec![at_rest(&skeleton, BLUE)], SIDE_VIEW));
        let height = extent(&pixels_of(&picture, BLUE)).y;
        assert!((320.0..350.0).contains(&height), "{length} cm is {height} pixels");
    }
}

#[test]
fn odd_skeletons_are_visible_from_every_direction() {
    let coil = (0..4096).map(|link| Vec2::from_angle(link as f32 * 0.02).extend(0.05));
    for skeleton in [chain([Vec3::ZERO]), chain([Vec3::splat(1e9)]), chain([Vec3::ZERO; 4096]), chain(coil)] {
        for view in [THREE_QUARTER_VIEW, Vec3::NEG_Z, Vec3::Y * 1e-30] {
            let picture = draw(&sheet(&skeleton, vec![at_rest(&skeleton, BLUE)], view));
            assert!(pixels_of(&picture, BLUE).len() > 20, "{} bones from {view}", skeleton.bones().len());
        }
    }
}

#[test]
fn a_distant_marker_is_kept_in_view() {
    let skeleton = chain([Vec3::ZERO, Vec3::Z * 100.0]);
    let panel = Panel { markers: vec![Vec3::Z * 200.0], ..at_rest(&skeleton, BLUE) };
    let picture = draw(&sheet(&skeleton, vec![panel], Vec3::X));
    let rod = pixels_of(&picture, BLUE);
    assert!((160.0..185.0).contains(&extent(&rod).y));
    let column = middle(&rod).x as u32;
    assert!((56..90).any(|row| picture.pixel(column, row).unwrap().red() < 120));
}

#[test]
fn long_text_and_legends_do_not_blow_up_the_page() {
    let skeleton = chain([Vec3::ZERO, Vec3::Z]);
    let text = "長い\nname é ".repeat(10_000);
    let mut sheet =
        sheet(&skeleton, vec![Panel { caption: text.clone(), ..at_rest(&skeleton, BLUE) }], SIDE_VIEW);
    sheet.legend = (0..300).map(|colour| (colour, text.clone())).collect();
    sheet.title = text;
    let picture = draw(&sheet);
    assert!(picture.width() < 600 && picture.height() < 2400);
    assert!(!pixels_of(&picture, ORANGE).is_empty());
}

#[test]
fn bad_sheets_are_refused_with_their_cause() {
    let skeleton = chain([Vec3::ZERO, Vec3::Z]);
    let good = at_rest(&skeleton, BLUE);
    let refusal = |panels, view| render(&sheet(&skeleton, panels, view)).unwrap_err();
    assert_eq!(refusal(Vec::new(), SIDE_VIEW), PictureError::PanelCount(0));
    assert_eq!(refusal(vec![good.clone(); 65], SIDE_VIEW), PictureError::PanelCount(65));
    for view in [Vec3::ZERO, Vec3::NAN, Vec3::INFINITY] {
        assert_eq!(refusal(vec![good.clone()], view), PictureError::ViewDirection);
    }
    assert_eq!(
        refusal(vec![good.clone(), Panel { colours: vec![0], ..good.clone() }], SIDE_VIEW),
        PictureError::BoneCount { panel: 1, transforms: 2, colours: 1, bones: 2 }
    );
    for point in [Vec3::NAN, Vec3::X * 1e30] {
        let pose = vec![Transform::IDENTITY, Transform::rigid(point, Quat::IDENTITY)];
        assert_eq!(
            refusal(vec![Panel { pose, ..good.clone() }], SIDE_VIEW),
            PictureError::BoneOutOfRange { panel: 0, bone: "link1".into() }
        );
        assert_eq!(
            refusal(vec![Panel { markers: vec![point], ..good.clone() }], SIDE_VIEW),
            PictureError::MarkerOutOfRange { panel: 0 }
        );
    }
}
