#include "sim/enforce/names/Attributes.h"

#include <algorithm>
#include <array>

namespace walkerscope::enforce {

namespace {

/// `position` is that of the condition among the attribute's arguments.
Condition conditionOf(const Expression& attribute, std::size_t position)
{
    Condition condition;
    const Expression* kind = attribute.argument(position, "condition");
    if (kind && kind->text == "OwnerOnly")
        condition.kind = Condition::OwnerOnly;
    else if (kind && kind->text == "NoOwner")
        condition.kind = Condition::NoOwner;
    if (const Expression* custom = attribute.argument(position + 1, "customConditionName");
        custom && custom->kind == Expression::String)
        condition.custom = custom->text;
    return condition;
}

} // namespace

Condition Condition::ofProperty(const Expression& attribute)
{
    return conditionOf(attribute, 3);
}

Condition Condition::ofRpc(const Expression& attribute)
{
    return conditionOf(attribute, 2);
}

bool isServerSystem(const Class& top, const ServerSystems& configured)
{
    const auto setsServer = [](const Expression& call) {
        return call.calledName() == "SetLocation" && call.arguments().size() == 1 &&
               call.arguments()[0]->text == "Server";
    };
    for (const Method& method : top.methods("InitInfo")) {
        if (method.owner->origin > Origin::Game && method.function->body)
            return anyExpression(*method.function->body, setsServer);
    }
    return configured.contains(top.name());
}

bool isOfThis(const Expression& reference)
{
    if (reference.kind != Expression::Member)
        return reference.kind == Expression::Name;
    const Expression& object = reference.object();
    return object.isName("this") || object.isName("super") || object.isName("vanilla");
}

bool hasProperties(const Class& layer)
{
    return std::ranges::any_of(layer.declaration->fields, isProperty);
}

bool isReplicated(const Class& layer)
{
    return hasProperties(layer) || std::ranges::any_of(layer.declaration->methods, [](const Function* method) {
               return method->name == "RplSave" || method->attribute("RplRpc");
           });
}

bool takesStream(const Function& function)
{
    return std::ranges::any_of(function.parameters, [](const Variable* parameter) {
        return parameter->type->name.starts_with("ScriptBit") || parameter->type->name == "SSnapSerializerBase";
    });
}

const Expression* rpcAttributeOf(Method method)
{
    if (const Expression* own = method.function->attribute("RplRpc");
        own || !method.owner || !method.function->has(modifiers::isOverride))
        return own;
    for (const auto& [owner, function] : method.owner->methods(method.function->name)) {
        if (const Expression* inherited = function->attribute("RplRpc"))
            return inherited;
    }
    return nullptr;
}

std::string_view receiverOf(Method method)
{
    const Expression* attribute = rpcAttributeOf(method);
    const Expression* receiver = attribute ? attribute->argument(1, "rcver") : nullptr;
    return receiver ? receiver->text : "";
}

const Expression* callbackOf(const Variable& property)
{
    const Expression* attribute = property.attribute("RplProp");
    const Expression* name = attribute ? attribute->argument(1, "onRplName") : nullptr;
    return name && name->kind == Expression::String && !name->text.empty() ? name : nullptr;
}

bool isBump(const Expression& expression)
{
    return expression.calledName() == "BumpMe" && expression.receiver() && expression.receiver()->isName("Replication");
}

const Expression* changedBy(const Expression& expression)
{
    constexpr std::array<std::string_view, 13> changers{
        "Insert",        "InsertAt", "InsertAll", "Remove", "RemoveItem", "RemoveOrdered", "RemoveItemOrdered",
        "RemoveElement", "Set",      "Clear",     "Copy",   "Resize",     "Sort"};
    const Expression* changed = nullptr;
    if (expression.assigns())
        changed = &expression.left();
    else if (expression.kind == Expression::Call && std::ranges::count(changers, expression.calledName()) > 0)
        changed = expression.receiver();
    while (changed && changed->kind == Expression::Index)
        changed = &changed->object();
    return changed && (changed->kind == Expression::Name || changed->kind == Expression::Member) ? changed : nullptr;
}

} // namespace walkerscope::enforce
