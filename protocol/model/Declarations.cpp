#include "protocol/model/Declarations.h"

#include "protocol/base/KindName.h"
#include "protocol/base/Text.h"
#include "protocol/model/DeclarationFaults.h"

#include <algorithm>

namespace walkerscope {

bool FieldDeclaration::isAbout(std::string_view field) const
{
    const bool isPart =
        field.size() == name.size() + 2 && field[name.size()] == '.' && field.back() >= 'w' && field.back() <= 'z';
    return field.starts_with(name) && (field.size() == name.size() || isPart);
}

bool CardDeclaration::isFor(std::string_view entityKind) const
{
    return kind.empty() || kind == kindName(entityKind);
}

const KindDeclaration* Declarations::kind(std::string_view name) const
{
    const auto found = std::ranges::find(kinds, name, &KindDeclaration::name);
    return found == kinds.end() ? nullptr : &*found;
}

const FieldDeclaration* Declarations::field(std::string_view name, std::string_view kind) const
{
    const FieldDeclaration* general = nullptr;
    for (const FieldDeclaration& field : fields) {
        if (!field.isAbout(name))
            continue;
        if (field.kind == kind)
            return &field;
        general = field.kind.empty() ? &field : general;
    }
    return general;
}

const std::vector<std::string>* Declarations::namesOf(std::string_view field) const
{
    const std::vector<std::string>* names = nullptr;
    for (const FieldDeclaration& declared : fields) {
        if (declared.name == field && names && *names != declared.names)
            return nullptr;
        names = declared.name == field ? &declared.names : names;
    }
    return names && !names->empty() ? names : nullptr;
}

const EventDeclaration* Declarations::event(std::string_view name) const
{
    const auto found = std::ranges::find(events, name, &EventDeclaration::name);
    return found == events.end() ? nullptr : &*found;
}

std::vector<std::string> Declarations::dropFaulty()
{
    std::vector<std::string> faults;
    const auto drop = [&faults](auto& list, const std::string& sort, auto name) {
        std::erase_if(list, [&](const auto& item) {
            const std::string fault = faultOf(item);
            if (!fault.empty())
                faults.push_back("the declared " + sort + ' ' + inQuotes(item.*name) + " is left out: " + fault);
            return !fault.empty();
        });
    };
    drop(kinds, "kind", &KindDeclaration::name);
    drop(fields, "field", &FieldDeclaration::name);
    drop(events, "event", &EventDeclaration::name);
    drop(cards, "card", &CardDeclaration::title);
    leftOut.insert(leftOut.end(), faults.begin(), faults.end());
    return faults;
}

void Declarations::replaceWith(const Declarations& newer)
{
    const auto replace = [](auto& list, const auto& newerList, auto keyOf) {
        for (const auto& item : newerList) {
            const auto same = std::ranges::find(list, keyOf(item), keyOf);
            (same == list.end() ? list.emplace_back() : *same) = item;
        }
    };
    replace(kinds, newer.kinds, [](const KindDeclaration& kind) { return kind.name; });
    replace(fields, newer.fields, [](const FieldDeclaration& field) { return std::pair(field.name, field.kind); });
    replace(events, newer.events, [](const EventDeclaration& event) { return event.name; });
    replace(cards, newer.cards, [](const CardDeclaration& card) { return std::pair(card.title, card.kind); });
}

void Declarations::remove(const Declarations& others)
{
    const auto removeFrom = [](auto& list, const auto& unwanted) {
        std::erase_if(list, [&](const auto& item) { return std::ranges::count(unwanted, item) > 0; });
    };
    removeFrom(kinds, others.kinds);
    removeFrom(fields, others.fields);
    removeFrom(events, others.events);
    removeFrom(cards, others.cards);
    removeFrom(leftOut, others.leftOut);
}

} // namespace walkerscope
