#include "sim/enforce/run/Heap.h"

#include <ranges>

namespace walkerscope::enforce {

namespace {

/// A short list keeps its memory for the next object in that slot.
[[gnu::always_inline]] inline void clearValues(std::vector<ScriptValue>& values)
{
    constexpr std::size_t mostKept = 16;
    if (values.capacity() > mostKept) [[unlikely]]
        values = std::vector<ScriptValue>();
    else
        values.clear();
}

[[gnu::always_inline]] inline void dropContents(Object& object)
{
    object.attachment.reset();
    object.undeclaredMembers.reset();
    object.keyIndex.reset();
    clearValues(object.keys);
    clearValues(object.items);
    clearValues(object.fields);
}

} // namespace

Heap::~Heap()
{
    // References among the objects must not outlive the objects that they point to.
    for (Object& object : std::views::join(m_blocks))
        dropContents(object);
}

Object& Heap::make(const Type& type)
{
    if (m_free.empty()) {
        for (Object& object : std::views::reverse(m_blocks.emplace_back())) {
            object.heap = this;
            m_free.push_back(&object);
        }
    }
    Object& object = *m_free.back();
    m_free.pop_back();
    object.type = &type;
    object.serial = ++m_made;
    return object;
}

void Heap::destroy(Object& object)
{
    ++object.generation;
    object.referenceCount = 0;
    object.type = object.assumedType = nullptr;
    object.unknownItems = object.label = {};
    object.mayBeOfAnySubclass = false;
    object.watcher = noWatcher;
    object.changedAt = 0;
    object.changedBy = {};
    dropContents(object);
    m_free.push_back(&object);
}

Object* Heap::takeUnreferenced()
{
    while (m_unreferenced) {
        Object* object = std::exchange(m_unreferenced, m_unreferenced->nextUnreferenced);
        object->isListedAsUnreferenced = false;
        if (object->type && object->referenceCount == 0)
            return object;
    }
    return nullptr;
}

std::size_t textBytesOf(std::span<const ScriptValue> values)
{
    std::size_t total = 0;
    for (const ScriptValue& value : values)
        total += value.isText() ? sizeof(std::string) + value.text().size() : 0;
    return total;
}

std::vector<Ref> Heap::liveObjects()
{
    std::vector<Ref> objects;
    forEachObject([&objects](Object& object) { objects.emplace_back(&object, false); });
    return objects;
}

std::size_t Heap::bytes() const
{
    std::size_t total = m_blocks.size() * objectsInBlock * sizeof(Object);
    for (const Object& object : std::views::join(m_blocks)) {
        total += object.attachment ? object.attachment->bytes() : 0;
        for (const auto* values : {&object.fields, &object.items, &object.keys})
            total += values->capacity() * sizeof(ScriptValue) + textBytesOf(*values);
    }
    return total;
}

} // namespace walkerscope::enforce
