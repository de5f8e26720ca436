#pragma once

#include "sim/enforce/names/Program.h"
#include "sim/enforce/run/ScriptValue.h"

#include <deque>

namespace walkerscope::enforce {

class Heap;

/// A place in a script.
struct Site {
    const Script* script = nullptr; ///< Null for none.
    std::uint32_t byte = 0;

    int line() const { return script->lineOf(byte); }
    bool operator==(const Site&) const = default;
};

/// The engine's part of an object.
struct Attachment {
    virtual ~Attachment() = default;
    virtual std::size_t bytes() const { return 0; }
};

enum class Container : std::uint8_t { None, Array, Set, Map };

struct Object {
    Heap* heap = nullptr;
    const RunType* type = nullptr; ///< Null while its place is free.
    /// A class that it is taken to be of as well: in place of a base that is missing, or after a cast.
    const RunType* assumedType = nullptr;
    bool mayBeOfAnyHeir = false; ///< Nobody has said which class it really has.
    std::uint32_t generation = 0;
    std::uint32_t holders = 0;
    std::uint32_t serial = 0; ///< In the order of making.
    std::string label;        ///< Of an entity and its components: the entity's name.

    std::vector<ScriptValue> fields;
    std::vector<bool> written; ///< By field: whether anything has set it.
    Container container = Container::None;
    std::vector<ScriptValue> items;
    std::vector<ScriptValue> keys;                            ///< Of a map, like the next.
    std::unordered_multimap<std::size_t, std::size_t> places; ///< By the key's hash.
    std::string_view unknownItems; ///< Once an unknown has decided what it holds, its source.
    std::unique_ptr<Attachment> attachment;

    /// A recorded member leads to it, so its changes are counted and dated.
    bool isWatched = false;
    std::uint64_t changedAt = 0;
    Site changedBy;

    Object* nextUnheld = nullptr;
    bool isListedAsUnheld = false;

    template <typename Part>
    Part* attached() const
    {
        return dynamic_cast<Part*>(attachment.get());
    }
};

/// One machine's objects. Their places are used again, under a new generation.
class Heap {
public:
    Heap() = default;
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap();

    Ref make(const RunType& type);
    /// Whoever holds it.
    void destroy(Object& object);
    /// One holder lets go. No script may run from a C++ destructor, so an object that has lost its last one waits.
    void release(Object& object) noexcept;
    bool hasUnheld() const { return m_unheld != nullptr; }
    /// The next of those that wait and are still not held; null if there is none.
    Object* takeUnheld();

    /// About how much memory they take. It goes through them all.
    std::size_t bytes() const;

private:
    std::deque<Object> m_objects;
    std::vector<Object*> m_free;
    Object* m_unheld = nullptr;
    std::uint32_t m_made = 0;
};

} // namespace walkerscope::enforce
