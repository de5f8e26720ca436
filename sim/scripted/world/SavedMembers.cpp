#include "sim/scripted/world/SavedMembers.h"

#include "sim/enforce/names/Attributes.h"
#include "sim/enforce/names/Bindings.h"

#include <functional>

namespace walkerscope::sim::scripted {

using enforce::Bindings;
using enforce::Callable;
using enforce::Expression;
using enforce::Variable;

namespace {

using MethodVisitor = std::function<void(const Bindings&, const enforce::Statement& body)>;

/// Visits the user's layers of the method, and the user's methods that those call on the same object.
void forEachOwnMethod(enforce::Types& types, const enforce::Type& type, const Callable& first,
                      const MethodVisitor& visit)
{
    std::vector<std::string_view> names{first.function->name};
    for (std::size_t i = 0; i < names.size(); ++i) {
        for (const Callable* method : types.methodsOf(type, names[i])) {
            if (!method->scope.isUserCode() || !method->function->body)
                continue;
            visit(types.bindingsOf(*method), *method->function->body);
            forEachExpression(*method->function->body, [&](const Expression& part) {
                if (!part.calledName().empty() && enforce::isOfThis(part.callee()) &&
                    std::ranges::count(names, part.calledName()) == 0)
                    names.push_back(part.calledName());
            });
        }
    }
}

/// The member of the running object that the expression is; null if it is anything else.
const Variable* ownMember(const Bindings& bindings, const Expression* expression)
{
    const enforce::Field* field = expression && enforce::isOfThis(*expression) ? bindings[*expression].field : nullptr;
    return field && !field->isStatic ? field->variable : nullptr;
}

/// The first argument, if the expression calls a method whose name has that start.
const Expression* streamedBy(const Expression& call, std::string_view verb)
{
    return call.calledName().starts_with(verb) && !call.arguments().empty() ? call.arguments()[0] : nullptr;
}

void addWritten(const Bindings& bindings, const enforce::Statement& body, std::vector<const Variable*>& members)
{
    const auto add = [&](const Expression* value) {
        const bool isCount = value && value->calledName() == "Count";
        if (const Variable* member = ownMember(bindings, isCount ? value->receiver() : value))
            members.push_back(member);
    };
    forEachExpression(body, [&](const Expression& part) {
        const Expression* value = streamedBy(part, "Write");
        const Variable* local = value ? bindings.localOf(*value) : nullptr;
        if (!local)
            return add(value);
        add(local->value);
        forEachExpression(body, [&](const Expression& other) {
            if (other.kind == Expression::Assign && other.op == enforce::Operator::None &&
                bindings.localOf(other.left()) == local)
                add(&other.right());
        });
    });
}

} // namespace

std::vector<const Variable*> savedMembers(enforce::Types& types, const enforce::Type& type, const Callable& saver,
                                          const Callable& loader)
{
    std::vector<const Variable*> written;
    forEachOwnMethod(types, type, saver, [&](const Bindings& bindings, const enforce::Statement& body) {
        addWritten(bindings, body, written);
    });

    std::vector<const Variable*> restored;
    forEachOwnMethod(types, type, loader, [&](const Bindings& bindings, const enforce::Statement& body) {
        forEachExpression(body, [&](const Expression& part) {
            const Expression* target = streamedBy(part, "Read");
            restored.push_back(ownMember(bindings, target ? target : enforce::changedBy(part)));
        });
    });
    std::erase_if(written, [&](const Variable* member) { return std::ranges::count(restored, member) == 0; });
    return written;
}

} // namespace walkerscope::sim::scripted
