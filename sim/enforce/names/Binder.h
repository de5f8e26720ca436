#pragma once

#include "sim/enforce/names/Bindings.h"
#include "sim/enforce/names/Overloads.h"

namespace walkerscope::enforce {

/// Fills in Bindings, in one pass over the code. Use it through the constructors of Bindings.
class Binder {
public:
    Binder(Types& types, Bindings& result) : m_types(types), m_result(result), m_scope(result.scope()) {}

    void bindFunction(const Function& function);
    /// Binds a variable's type, length and value. Returns its type.
    const Type& bindDeclaration(const Variable& variable);
    /// Returns the type of the expression's value.
    const Type& bind(const Expression& expression);

private:
    struct Local {
        const Variable* variable;
        const Type* type;
        std::size_t hidden; ///< The index of the earlier local with this name; `none` if there is none.
    };
    static constexpr std::size_t none = SIZE_MAX;

    Binding& at(const Expression& expression) { return m_result.m_bindings[expression.id - m_result.m_firstId]; }

    void bind(const Statement& statement);
    void declare(const Variable& variable, const Type& type);
    void declareLoopVariables(const Statement& loop, const Type& container);
    void leaveScope(std::size_t localCount);

    Binding bindingOf(const Expression& expression);
    const Type& bindType(const TypeName& written);
    void checkType(const TypeName& written);
    Binding bindName(const Expression& name);
    Binding bindThis(const Expression& name);
    Binding bindMember(const Expression& member);
    Binding bindingOf(const NamedMembers& members);
    const Type& itemTypeOf(const Type& container);

    Binding bindCall(const Expression& call);
    Binding bindCallByName(const Expression& call);
    Binding bindCallOnBase(const Expression& call);
    Binding bindCallOnClass(const Expression& call, const Type& type);
    Binding bindCallOnValue(const Expression& call, const Type& type);
    /// Records the candidates on the callee, and chooses among them.
    Binding callOf(const Expression& call, std::span<const Callable* const> candidates, Binding::Kind kind);
    Overload choose(const Expression& call, std::span<const Callable* const> candidates);

    Binding unresolvedName(const Expression& name, UndeclaredName::Kind kind);
    Binding unresolvedMember(const Expression& member, const Type& owner, UndeclaredName::Kind kind);
    void reportUndeclared(UndeclaredName undeclared);

    Types& m_types;
    Bindings& m_result;
    const Scope& m_scope;
    std::vector<Local> m_locals; ///< The locals in scope.
    std::pmr::monotonic_buffer_resource m_memory;
    std::pmr::unordered_map<std::string_view, std::size_t> m_localsByName{&m_memory};
    const Expression* m_statementCall = nullptr; ///< The call whose result is not used, if one is being bound.
};

} // namespace walkerscope::enforce
