#pragma once

#include "sim/enforce/run/Object.h"

#include <deque>

namespace walkerscope::enforce {

/// The memory of one machine's objects. The slot of a destroyed object is used again, under a new generation.
class Heap {
public:
    Heap() = default;
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap();

    /// Returns an object without fields, to which nothing refers yet.
    Object& make(const Type& type);
    /// Destroys the object even if references remain. It runs no destructor.
    void destroy(Object& object);

    /// Lists an object that has lost its last strong reference. It waits, as no script may run from a C++ destructor.
    void noteUnreferenced(Object& object) noexcept
    {
        if (!std::exchange(object.isListedAsUnreferenced, true))
            object.nextUnreferenced = std::exchange(m_unreferenced, &object);
    }
    bool hasUnreferenced() const { return m_unreferenced != nullptr; }
    /// The next listed object that still has no strong reference; null if there is none.
    Object* takeUnreferenced();

    /// Visits all objects, in an order that is the same in every run. The visitor must not make or destroy any.
    template <typename Visit>
    void forEachObject(const Visit& visit)
    {
        for (auto& block : m_blocks) {
            for (Object& object : block) {
                if (object.type)
                    visit(object);
            }
        }
    }
    /// Weak references to all objects, in that order.
    std::vector<Ref> liveObjects();
    /// About how much memory the objects take. It goes through them all.
    std::size_t bytes() const;

private:
    static constexpr std::size_t objectsInBlock = 32;

    std::deque<std::array<Object, objectsInBlock>> m_blocks;
    std::vector<Object*> m_free;
    Object* m_unreferenced = nullptr;
    std::uint32_t m_made = 0;
};

/// The memory of a value's text. One that is shared counts for each value that holds it.
std::size_t textBytesOf(std::span<const ScriptValue> values);

} // namespace walkerscope::enforce
