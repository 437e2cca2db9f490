// Ticks a crowd on several threads, and prints a hash of every pose. `docs/cpp.md` says how to build it.
//
//     crowd FILE.cooked [THREADS [SIMD]]
//
// Any plan plays. It drives those parts of the demo's plan that it finds.

#include "poseplan.h"

#include <array>
#include <barrier>
#include <bit>
#include <charconv>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace {

using poseplan::Part;
using poseplan::Status;
using Matrix = std::array<float, 16>;

constexpr int character_count = 200;
constexpr int frame_count = 120;
constexpr float frame_seconds = 1.0F / 60.0F;
constexpr int exit_refused = 1;
constexpr int exit_wrong_call = 2;

rust::Slice<const std::uint8_t> bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::string text(rust::Slice<const std::uint8_t> utf8) {
    return {utf8.begin(), utf8.end()};
}

// A game would log the status and carry on.
void require(Status status, const char* what) {
    if (status != Status::Ok) {
        std::fprintf(stderr, "%s: cannot %s\n", text(poseplan::status_name(status)).c_str(), what);
        std::_Exit(exit_refused);
    }
}

// FNV-1a, a word at a time.
struct Hash {
    std::uint64_t value = 0xcbf29ce484222325;

    void add(std::uint64_t word) { value = (value ^ word) * 0x100000001b3; }
};

struct Actor {
    explicit Actor(const poseplan::Plan& plan)
        : controls(plan.new_controls()), snapshot(controls->new_snapshot()), character(plan.new_character()),
          pose(plan.count(Part::Bone)), curves(plan.count(Part::Curve)) {}

    // The main thread's, at any time.
    rust::Box<poseplan::Controls> controls;
    // A worker's during a frame, and the main thread's between frames.
    rust::Box<poseplan::Snapshot> snapshot;
    rust::Box<poseplan::Character> character;
    std::vector<Matrix> pose;
    std::vector<float> curves;
    Hash hash;

    void tick(poseplan::Workspace& workspace) {
        require(character->update(*snapshot, frame_seconds), "update");
        require(character->evaluate_matrices(workspace, {pose.data(), pose.size()},
                                             {curves.data(), curves.size()}),
                "evaluate");
        for (const Matrix& matrix : pose) {
            for (const float element : matrix) {
                hash.add(std::bit_cast<std::uint32_t>(element));
            }
        }
    }
};

// -1 if the plan has no such part.
std::int32_t find(const poseplan::Plan& plan, Part part, std::string_view name) {
    std::int32_t index = -1;
    plan.find(part, bytes(name), index);
    return index;
}

// Gives each character its own timing. Names are looked up once.
class Director {
public:
    explicit Director(const poseplan::Plan& plan)
        : swing(find(plan, Part::Param, "swing")), hold(find(plan, Part::Param, "hold")),
          grip(find(plan, Part::Param, "grip")), flinch_layer(find(plan, Part::Layer, "flinch")),
          flinch_clip(find(plan, Part::Clip, "flinch")) {}

    void direct(std::span<Actor> actors, int frame) const {
        int beat = frame;
        for (Actor& actor : actors) {
            direct(*actor.controls, beat++);
        }
    }

private:
    // A part that is missing, or of another kind, is refused with a status and changes nothing.
    void direct(poseplan::Controls& controls, int beat) const {
        controls.set_float(swing, beat % 90 < 60 ? 1.0F : 0.0F);
        controls.set_float(hold, static_cast<float>(beat % 33) / 32.0F);
        controls.set_vector(grip, {14.0F, 38.0F, static_cast<float>(100 + beat % 40)});
        if (beat % 50 == 0) {
            poseplan::Play flinch = poseplan::default_play(flinch_clip);
            flinch.fade = 0.1F;
            flinch.has_fade_out = true;
            flinch.fade_out = 0.1F;
            std::uint64_t track = 0;
            controls.play(flinch_layer, flinch, track);
        }
    }

    std::int32_t swing;
    std::int32_t hold;
    std::int32_t grip;
    std::int32_t flinch_layer;
    std::int32_t flinch_clip;
};

// Runs a worker for each workspace, and returns how many events fired.
std::int64_t play(const Director& director, std::span<Actor> actors,
                  std::span<rust::Box<poseplan::Workspace>> workspaces) {
    const std::size_t threads = workspaces.size();
    std::barrier frame_edge(std::ssize(workspaces) + 1);
    std::vector<std::thread> workers;
    workers.reserve(threads);
    for (std::size_t worker = 0; worker < threads; ++worker) {
        workers.emplace_back([&, worker] {
            for (int frame = 0; frame < frame_count; ++frame) {
                frame_edge.arrive_and_wait();
                for (std::size_t index = worker; index < actors.size(); index += threads) {
                    actors[index].tick(*workspaces[worker]);
                }
                frame_edge.arrive_and_wait();
            }
        });
    }

    std::int64_t events = 0;
    director.direct(actors, 0);
    for (int frame = 0; frame < frame_count; ++frame) {
        for (Actor& actor : actors) {
            require(actor.controls->take_snapshot(*actor.snapshot), "take a snapshot");
        }
        frame_edge.arrive_and_wait();
        // The workers read only the snapshots, so the game goes on to the next frame's inputs.
        director.direct(actors, frame + 1);
        frame_edge.arrive_and_wait();
        for (const Actor& actor : actors) {
            events += actor.character->event_count();
        }
    }
    for (std::thread& worker : workers) {
        worker.join();
    }
    return events;
}

void print_poses(const poseplan::Plan& plan, std::span<const Actor> actors) {
    Hash hash;
    for (const Actor& actor : actors) {
        hash.add(actor.hash.value);
    }
    std::printf("pose hash %016" PRIx64 "\n", hash.value);
    for (const char* name : {"head", "hand_l", "hand_r"}) {
        if (const std::int32_t bone = find(plan, Part::Bone, name); bone >= 0) {
            const Matrix& matrix = actors.front().pose[bone];
            std::printf("%s at %.2f %.2f %.2f\n", name, matrix[12], matrix[13], matrix[14]);
        }
    }
}

bool read_file(const char* path, std::string& contents) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    contents.resize(error ? 0 : size);
    return !error && std::ifstream(path, std::ios::binary).read(contents.data(), std::ssize(contents));
}

bool parse_threads(std::string_view digits, int& threads) {
    const char* end = digits.data() + digits.size();
    return std::from_chars(digits.data(), end, threads).ptr == end && threads >= 1 &&
           threads <= character_count;
}

} // namespace

int main(int argc, char** argv) {
    const std::span arguments(argv, argc);
    int threads = 0;
    if (argc < 2 || argc > 4 || !parse_threads(argc > 2 ? arguments[2] : "4", threads)) {
        std::fprintf(stderr, "usage: crowd FILE.cooked [THREADS [SIMD]], with 1 to %d threads\n",
                     character_count);
        return exit_wrong_call;
    }
    std::string artifact;
    if (!read_file(arguments[1], artifact)) {
        std::fprintf(stderr, "cannot read %s\n", arguments[1]);
        return exit_refused;
    }
    const rust::Box<poseplan::Plan> plan = poseplan::load_plan(bytes(artifact));
    if (plan->status() != Status::Ok) {
        std::fprintf(stderr, "%s: %s: %s\n", text(plan->refusal_code()).c_str(), arguments[1],
                     text(plan->refusal_message()).c_str());
        return exit_refused;
    }

    std::vector<rust::Box<poseplan::Workspace>> workspaces;
    for (int worker = 0; worker < threads; ++worker) {
        poseplan::Workspace& workspace = *workspaces.emplace_back(poseplan::new_workspace());
        require(workspace.prepare(*plan), "prepare a workspace");
        if (argc > 3) {
            require(workspace.set_simd(bytes(arguments[3])), "use that SIMD level");
        }
    }
    std::vector<Actor> actors;
    actors.reserve(character_count);
    for (int index = 0; index < character_count; ++index) {
        actors.emplace_back(*plan);
    }

    const std::int64_t events = play(Director(*plan), actors, workspaces);
    std::printf("%d characters, %d frames, %s, %" PRId64 " events\n", character_count, frame_count,
                text(workspaces.front()->simd()).c_str(), events);
    print_poses(*plan, actors);
    return 0;
}
