#include "sim/enforce/run/Heap.h"

namespace walkerscope::enforce {

Heap::~Heap()
{
    // References among them must not outlive the objects that they look at.
    for (Object& object : m_objects) {
        object.fields.clear();
        object.items.clear();
        object.keys.clear();
        object.attachment.reset();
    }
}

Ref Heap::make(const RunType& type)
{
    Object* object = m_free.empty() ? &m_objects.emplace_back() : m_free.back();
    if (!m_free.empty())
        m_free.pop_back();
    object->heap = this;
    object->type = &type;
    object->serial = ++m_made;
    return Ref(object);
}

void Heap::destroy(Object& object)
{
    ++object.generation;
    const Object old = std::exchange(object, {.generation = object.generation,
                                              .nextUnheld = object.nextUnheld,
                                              .isListedAsUnheld = object.isListedAsUnheld});
    m_free.push_back(&object);
}

void Heap::release(Object& object) noexcept
{
    --object.holders;
    if (object.holders == 0 && !std::exchange(object.isListedAsUnheld, true))
        object.nextUnheld = std::exchange(m_unheld, &object);
}

Object* Heap::takeUnheld()
{
    while (m_unheld) {
        Object* object = std::exchange(m_unheld, m_unheld->nextUnheld);
        object->isListedAsUnheld = false;
        if (object->type && object->holders == 0)
            return object;
    }
    return nullptr;
}

std::size_t Heap::bytes() const
{
    std::size_t total = m_objects.size() * sizeof(Object);
    for (const Object& object : m_objects) {
        total += object.attachment ? object.attachment->bytes() : 0;
        for (const auto* values : {&object.fields, &object.items, &object.keys}) {
            total += values->capacity() * sizeof(ScriptValue);
            for (const ScriptValue& value : *values)
                total += value.text().size();
        }
    }
    return total;
}

} // namespace walkerscope::enforce
