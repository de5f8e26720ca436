#include "sim/scripted/world/ItemPlan.h"

namespace walkerscope::sim::scripted {

ItemPlan::ItemPlan(enforce::Types& types, const EntityTemplate& entity, std::size_t item)
    : type(&types.named(entity.classes[item]))
{
    for (const enforce::Field* field : types.fieldsOf(*type)) {
        const auto isIt = [&](const MemberName& member) {
            return member.item == item && member.name == field->variable->name;
        };
        const bool isSame = std::ranges::any_of(entity.same, isIt);
        const bool isShown = std::ranges::any_of(entity.show, isIt, &ShownMember::member);
        const enforce::Expression* attribute = field->variable->attribute("RplProp");
        const enforce::Type& held = *field->use.type;
        const bool hasValue = held.kind != enforce::Type::Function && !held.isA("ScriptInvokerBase") &&
                              !held.name.starts_with("ScriptInvoker");
        const bool isRecorded = isSame || isShown || (field->scope.isUserCode() && hasValue);
        memberOfField.push_back(isRecorded ? static_cast<int>(members.size()) : -1);
        if (isRecorded)
            members.push_back({field, type->name + '.' + std::string(field->variable->name),
                               isSame || (attribute && field->scope.isUserCode()),
                               attribute ? static_cast<int>(properties.size()) : -1});
        if (attribute) {
            const enforce::Expression* callback = enforce::callbackOf(*field->variable);
            properties.push_back({field, callback ? callback->text : "", enforce::Condition::ofProperty(*attribute),
                                  memberOfField.back()});
        }
    }
}

} // namespace walkerscope::sim::scripted
