#include "sim/enforce/names/Bindings.h"

#include "sim/enforce/names/Binder.h"

namespace walkerscope::enforce {

Bindings::Bindings(Types& types, const Scope& scope, const Function& function)
    : m_types(&types), m_scope(scope), m_function(&function), m_firstId(function.firstExpression),
      m_bindings(function.expressionCount, {.type = &types.any()})
{
    Binder(types, *this).bindFunction(function);
}

Bindings::Bindings(Types& types, const Scope& scope, const Variable& variable) : m_types(&types), m_scope(scope)
{
    makeRoomFor({variable.length, variable.value});
    Binder(types, *this).bindDeclaration(variable);
}

Bindings::Bindings(Types& types, const Scope& scope, const Expression& expression) : m_types(&types), m_scope(scope)
{
    makeRoomFor({&expression});
    Binder(types, *this).bind(expression);
}

const Bindings& Types::bindingsOf(const Callable& callable)
{
    m_bindings.resize(std::max(m_bindings.size(), callable.id + 1));
    if (!m_bindings[callable.id])
        m_bindings[callable.id] = std::make_shared<const Bindings>(*this, callable.scope, *callable.function);
    return *m_bindings[callable.id];
}

void Bindings::makeRoomFor(std::initializer_list<const Expression*> roots)
{
    std::uint32_t end = 0;
    m_firstId = UINT32_MAX;
    for (const Expression* root : roots) {
        if (!root)
            continue;
        forEachExpression(*root, [this](const Expression& part) { m_firstId = std::min(m_firstId, part.id); });
        end = std::max(end, root->id + 1);
    }
    m_bindings.resize(end - std::min(end, m_firstId), {.type = &m_types->any()});
}

const Type& Bindings::typeOf(const Expression& expression) const
{
    const Binding& binding = (*this)[expression];
    return binding.kind == Binding::Class ? m_types->plain(Type::Typename) : *binding.type;
}

const Type& Bindings::typeOf(const Variable& local) const
{
    return *std::ranges::lower_bound(m_localTypes, local.range.begin, {}, [](const auto& entry) {
                return entry.first->range.begin;
            })->second;
}

Member Bindings::memberOf(const Expression& reference) const
{
    const Field* field = (*this)[reference].field;
    return field && field->scope.layer ? Member{field->scope.layer, field->variable} : Member();
}

std::vector<Method> Bindings::methodsOf(const Expression& reference) const
{
    std::vector<Method> methods;
    for (const Callable* callable : (*this)[reference].methods) {
        if (callable->scope.layer)
            methods.push_back(callable->method());
    }
    return methods;
}

const Class* Bindings::classOf(const Expression& reference) const
{
    if (reference.kind == Expression::Member)
        return (*this)[reference.object()].type->declared;
    return reference.kind == Expression::Name && !localOf(reference) ? m_scope.layer : nullptr;
}

} // namespace walkerscope::enforce
