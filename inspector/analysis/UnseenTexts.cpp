#include "inspector/analysis/UnseenTexts.h"

#include "protocol/model/Text.h"

#include <fmt/format.h>

namespace walkerscope::analysis {
namespace {

constexpr std::size_t mostOthers = 200;

} // namespace

UnseenTexts::UnseenTexts(const Condition& condition)
{
    collect(condition);
}

void UnseenTexts::collect(const Condition& condition)
{
    for (const Condition& part : condition.parts)
        collect(part);
    const auto& [left, relation, right] = condition.comparison;
    const auto* constant = std::get_if<Value>(&right);
    if (condition.kind == Condition::Compare && left.type == FieldType::Text && constant &&
        !toText(*constant).empty() && std::ranges::count(left.enumerants, toText(*constant)) == 0 &&
        (relation == Comparison::Equal || relation == Comparison::NotEqual))
        m_unseen.push_back({left, toText(*constant)});
}

void UnseenTexts::lookIn(const EntitySlice& slice)
{
    std::erase_if(m_unseen, [&slice](const Wanted& wanted) {
        return std::ranges::count(slice[wanted.field.id].texts, wanted.text) > 0;
    });
    for (Wanted& wanted : m_unseen) {
        for (const std::string& text : slice[wanted.field.id].texts) {
            if (wanted.others.size() < mostOthers && !text.empty())
                wanted.others.insert(text);
        }
    }
}

void UnseenTexts::lookIn(const Recording& recording)
{
    for (const MachineId machine : recording.machineOrder()) {
        const auto visit = [&](const Recording::ChunkPtr& chunk) {
            for (const EntityEntry& entity : chunk->directory().entities)
                lookIn(EntitySlice(chunk, machine, entity.id));
            return !m_unseen.empty();
        };
        if (!m_unseen.empty())
            recording.walk(machine, {.visit = visit});
    }
}

std::vector<std::string> UnseenTexts::warnings() const
{
    std::vector<std::string> lines;
    lines.reserve(m_unseen.size());
    for (const auto& [field, text, others] : m_unseen)
        lines.push_back(unknownName("value of " + field.name, text, {others.begin(), others.end()}));
    return lines;
}

} // namespace walkerscope::analysis
