#pragma once

#include "protocol/base/EntityId.h"
#include "sim/scripted/engine/BitStreams.h"

namespace walkerscope::sim::scripted {

class Machine;

/// A value on its way between two machines. It refers to no object of either.
struct Wire {
    enforce::ScriptValue plain{};
    const enforce::Type* type = nullptr; ///< Of a container, or of an object with a codec.
    std::vector<Wire> items{};
    std::vector<Wire> keys{};
    Bits snapshot{};
    Bits packet{};

    bool operator==(const Wire& other) const;
    std::int64_t bytes() const;
};

// Both run the class's codec, and so throw Fault.

/// Where the codec's PropCompare finds no change since `before`, it gives that again.
Wire toWire(Machine& machine, const enforce::ScriptValue& value, const Wire* before = nullptr);
/// An object comes back as a new one.
enforce::ScriptValue fromWire(Machine& machine, const Wire& wire, EntityId entity);

/// Notes state.loaded for a stream that `loader` has read, with any read that did not match its write. With
/// `onlyIfWrong`, it notes nothing if all matched.
void noteLoaded(Machine& machine, EntityId entity, const enforce::Callable& loader, const enforce::Ref& stream,
                const enforce::ScriptValue& result, bool onlyIfWrong);

} // namespace walkerscope::sim::scripted
