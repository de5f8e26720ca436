#pragma once

#include "sim/enforce/run/Object.h"

namespace walkerscope::enforce {

class Interpreter;

/// One machine's static members, global variables and enum values. Each gets its first value when it is first used,
/// which may run a script and throw Fault.
class Statics {
public:
    explicit Statics(Interpreter& interpreter) : m_interpreter(interpreter) {}

    /// The value, if it is initialised and known to be set; otherwise null.
    ScriptValue* ready(std::size_t index)
    {
        return usually(index < m_slots.size()) && usually(m_slots[index].state == Slot::Ready) ? &m_slots[index].value
                                                                                               : nullptr;
    }
    ScriptValue get(const Field& field);
    /// The value must have the field's type.
    void set(const Field& field, ScriptValue value);
    /// Returns whether this is the first time that the declaration of a static local runs.
    bool declareLocal(const Field& field);
    /// The value as it is, for the debugger.
    ScriptValue peek(const Field& field) const
    {
        return field.index < m_slots.size() ? m_slots[field.index].value : nullptr;
    }

    /// The statics and globals that scripts have written and only a missing script declares, like "Class.member".
    std::map<std::string, ScriptValue, std::less<>> undeclared;

private:
    struct Slot {
        enum State : std::uint8_t {
            Uninitialised,
            Ready,
            Unset, ///< A reference that no script here has written, and the real world may have.
        };
        ScriptValue value;
        State state = Uninitialised;
    };

    Slot& slotOf(const Field& field);
    void initialise(const Field& field);
    /// Our own value for a constant whose value the game leaves to the engine; none if we lack it.
    std::optional<ScriptValue> engineValueOf(const Field& field);
    void numberEnum(const Type& type);

    Interpreter& m_interpreter;
    std::vector<Slot> m_slots; ///< By Field::index.
};

} // namespace walkerscope::enforce
