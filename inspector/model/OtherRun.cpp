#include "inspector/model/OtherRun.h"

namespace walkerscope::ui {

std::optional<analysis::Subject> OtherRun::counterpartOf(analysis::Subject subject, const Recording& shown) const
{
    if (!recording || subject.machine < 0)
        return std::nullopt;
    const auto machine = recording->findMachine(shown.machines()[subject.machine].name);
    if (!machine)
        return std::nullopt;
    if (subject.entity == noEntity)
        return analysis::Subject{*machine};
    const EntityInfo* entity = recording->findEntity(shown.entityName(subject.entity));
    return entity ? std::optional(analysis::Subject{*machine, entity->id}) : std::nullopt;
}

std::optional<Series> OtherRun::counterpartOf(const Series& series, const Recording& shown) const
{
    const auto subject = counterpartOf(analysis::Subject{series.machine, series.entity}, shown);
    const FieldInfo& own = shown.fields()[series.field];
    const FieldInfo* field = subject ? recording->fields().find(own.name, own.type, own.scope) : nullptr;
    return subject && field ? std::optional(Series{subject->machine, subject->entity, field->id}) : std::nullopt;
}

} // namespace walkerscope::ui
