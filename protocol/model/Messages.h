#pragma once

// The messages of wire.capnp as plain values.

#include "protocol/model/Frame.h"
#include "protocol/model/Header.h"

namespace walkerscope {

inline constexpr std::uint32_t protocolVersion = 1;

struct Subscribe {
    std::string runId;
    std::uint64_t nextSequence = 0;
    std::uint32_t window = 0;
};

struct Control {
    enum class Command : std::uint16_t { Pause, Resume, Step, Speed, Action, Restart };

    Command command = Command::Pause;
    double amount = 0;                  ///< Ticks for Step, the factor for Speed.
    Values action;                      ///< The keys of a scenario action.
    std::string scenario;               ///< For Restart: TOML, or empty for the same scenario.
    std::vector<std::string> overrides; ///< For Restart: KEY=VALUE.
};

/// A message from a subscriber. std::monostate means a message type from a newer version.
using Request = std::variant<std::monostate, Subscribe, Control>;

enum class RunState : std::uint16_t { Running, Paused, Ended };

struct Status {
    RunState state = RunState::Running;
    std::uint64_t published = 0;
    Tick tick = 0;
    double speed = 1;
};

struct Refusal {
    std::string reason;
};

/// A message from a publisher.
struct Reply {
    std::string runId;
    std::uint64_t sequence = 0;
    std::variant<std::monostate, Header, Frame, Status, Refusal> body;
};

} // namespace walkerscope
