#include "tests/recordings/import/ScoutPlay.h"

#include <cmath>

namespace walkerscope::test {
namespace {

constexpr EntityId scout = 1000;
constexpr Tick lag = 6;

// In ticks since the scout appeared.
constexpr Tick firstJump = 250;
constexpr Tick secondJump = 300;
constexpr Tick faultBegins = 200;

Tick lifeOf(Fault fault)
{
    return fault == Fault::None || fault == Fault::Ghost ? 450 : scoutTicks.length();
}

State stateAt(Tick age, bool onServer, int firstAmmo)
{
    const float angle = static_cast<float>(age) / 600;
    State state;
    state.set(fields::body::position, {900 + 60 * std::sin(angle), 0, 60 * std::cos(angle)});
    state.set(fields::body::yaw, angle * 57.3F);
    state.set(fields::body::owner, onServer);
    state.set(fields::jump::number, age < firstJump ? 0 : age < secondJump ? 1 : 2);
    state.watches().add("ammo", firstAmmo - age / 45).add("heat", 0.5);
    return state;
}

void spoil(State& state, Fault fault)
{
    if (fault == Fault::Drift)
        state.set(fields::body::position, *state.get(fields::body::position) + Vec3{0, 9, 0});
    if (fault == Fault::SecondOwner)
        state.set(fields::body::owner, true);
    if (fault == Fault::Desync || fault == Fault::NonFinite) {
        const auto ammo = *state.watches().integer("ammo");
        state.watches().clear();
        state.watches()
            .add("ammo", fault == Fault::Desync ? ammo + 256 : ammo)
            .add("heat", fault == Fault::Desync ? 0.5 : NAN);
    }
}

void play(Frame& frame, Fault fault, bool isFaulty, int firstAmmo)
{
    const bool onServer = frame.role == Role::Server;
    const Tick age = frame.tick - scoutTicks.first - (onServer ? 0 : lag);
    const Tick life = isFaulty && fault == Fault::Ghost ? maxTick : lifeOf(fault);
    const auto happens = [&](const char* kind, const Values& values = {}) {
        frame.events.push_back({{frame.machine}, frame.tick, kind, scout, {}, values});
    };
    if (!onServer && (age == 0 || (isFaulty && fault == Fault::SecondCopy && age == faultBegins)))
        happens("stream.in");
    if ((age == firstJump || age == secondJump) && (!isFaulty || fault != Fault::JumpUnplayed)) {
        const bool asHop = isFaulty && fault == Fault::JumpKind && age == secondJump;
        happens(onServer ? "jump.accepted" : "jump.played",
                Values().add("number", age == firstJump ? 1 : 2).add("jumpKind", asHop ? "hop" : "jet"));
    }
    // The check can only know that clients log their jumps from one that is logged.
    if (isFaulty && fault == Fault::JumpUnplayed && age == firstJump)
        happens("jump.played", Values().add("number", 1).add("jumpKind", "jet"));
    if (age == life)
        happens("stream.out");
    if (age < 0 || age >= life)
        return;
    frame.entities.push_back({scout, "scout of the tests", "", stateAt(age, onServer, firstAmmo)});
    if (isFaulty && age >= faultBegins)
        spoil(frame.entities.back().state, fault);
}

} // namespace

void addScout(std::vector<Frame>& frames, Fault fault, int firstAmmo)
{
    // Its events shift the counters of the later ones.
    std::map<std::string, std::map<std::uint64_t, std::uint64_t>> counters;
    std::map<std::string, std::uint64_t> lastCounters;
    for (Frame& frame : frames) {
        if (frame.role == Role::Server || frame.machine == "c1")
            play(frame, fault, frame.machine == "c1", firstAmmo);
        for (Event& event : frame.events) {
            if (event.cause)
                event.cause.counter = counters[event.cause.machine][event.cause.counter];
            event.id.counter = counters[frame.machine][event.id.counter] = ++lastCounters[frame.machine];
        }
    }
}

} // namespace walkerscope::test
