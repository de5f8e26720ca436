#include "sim/enforce/run/Journal.h"

#include "sim/enforce/run/Interpreter.h"

namespace walkerscope::enforce {

bool Journal::isGameRunning() const
{
    return m_interpreter.stack().isInGame();
}

void Journal::commit()
{
    m_calls.pop_back();
}

void Journal::noteRestOf(const Frame& frame)
{
    if (m_calls.empty() || frame.scope().origin != Origin::Game)
        return;
    for (const Detail& detail : std::span(frame.code->details).subspan(frame.code->indexOf(frame.instruction))) {
        if (detail.op == Op::SetStatic)
            m_calls.back().statics.emplace(detail.field->index, detail.field);
        else if (detail.op == Op::SetOwnField && frame.self())
            m_calls.back().fields.emplace(keyOf(*frame.self()), detail.field);
    }
}

void Journal::abandon(std::string_view source)
{
    const Writes writes = std::move(m_calls.back());
    m_calls.pop_back();
    for (const ObjectKey& key : writes.containers) {
        if (Object* container = key.get()) {
            container->unknownItems = m_interpreter.types().keep(source);
            m_interpreter.objects().noteItemsChanged(*container);
        }
    }
    for (const auto& [key, field] : writes.fields) {
        if (Object* object = key.get())
            m_interpreter.objects().setField(*object, *field,
                                             m_interpreter.unknown(field->fullName(), field->use.type));
    }
    for (const auto& [index, field] : writes.statics) {
        m_interpreter.statics().declareLocal(*field);
        m_interpreter.statics().set(*field, m_interpreter.unknown(field->fullName(), field->use.type));
    }
}

} // namespace walkerscope::enforce
