#pragma once

#include "sim/enforce/run/CallStack.h"

#include <set>

namespace walkerscope::enforce {

class Interpreter;

/// What a call into the game's scripts has written. Such a call is abandoned when it fails, since it counts on a world
/// that is not here. The real game would have run it to its end, so what it wrote, or was about to write, is then
/// unknown.
class Journal {
public:
    explicit Journal(Interpreter& interpreter) : m_interpreter(interpreter) {}

    /// Calls nest, since the game's code may call the user's.
    void begin() { m_calls.emplace_back(); }
    /// Ends the call, which ran to its end.
    void commit();
    /// Ends the call, and makes its writes unknown.
    void abandon(std::string_view source);

    void noteField(Object& object, const Field& field)
    {
        if (isRecording())
            m_calls.back().fields.emplace(keyOf(object), &field);
    }
    void noteItems(Object& container)
    {
        if (isRecording())
            m_calls.back().containers.insert(keyOf(container));
    }
    void noteStatic(const Field& field)
    {
        if (isRecording())
            m_calls.back().statics.emplace(field.index, &field);
    }
    /// Notes the statics and own fields that the rest of a failed call's code writes.
    void noteRestOf(const Frame& frame);

private:
    /// Ordered by serial, so that runs repeat exactly.
    struct ObjectKey {
        std::uint32_t serial;
        Object* object;

        Object* get() const { return object->type && object->serial == serial ? object : nullptr; }
        auto operator<=>(const ObjectKey& other) const { return serial <=> other.serial; }
    };
    struct FieldOrder {
        bool operator()(const std::pair<ObjectKey, const Field*>& a, const std::pair<ObjectKey, const Field*>& b) const
        {
            return std::pair(a.first.serial, a.second->index) < std::pair(b.first.serial, b.second->index);
        }
    };
    struct Writes {
        std::set<std::pair<ObjectKey, const Field*>, FieldOrder> fields;
        std::set<ObjectKey> containers;
        std::map<std::size_t, const Field*> statics;
    };

    static ObjectKey keyOf(Object& object) { return {object.serial, &object}; }
    bool isRecording() const { return !m_calls.empty() && isGameRunning(); }
    bool isGameRunning() const;

    Interpreter& m_interpreter;
    std::vector<Writes> m_calls;
};

} // namespace walkerscope::enforce
