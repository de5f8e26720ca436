#pragma once

#include "sim/enforce/names/Types.h"

namespace walkerscope::enforce {

/// What one expression means.
struct Binding {
    enum Kind : std::uint8_t {
        Value, ///< A literal, or the result of an operator.
        Local,
        This, ///< Also super and vanilla.
        Field,
        Method, ///< A method or a function, as a value or as what is called.
        Class,  ///< `type` is the class that it names.
        /// No script that was read declares it. It is looked up on the object when it runs, and is otherwise unknown.
        Unresolved,

        // Calls.
        VirtualCall,
        DirectCall, ///< Of a static method, a function or a base's method.
        LateCall,   ///< The method is unresolved, or the values decide the overload.
        OpaqueCall, ///< Of an instance method without an object, which therefore cannot be run.
        Construction,
        Cast,
    };

    Kind kind = Value;
    const Type* type = nullptr;
    const Variable* local = nullptr;
    const enforce::Field* field = nullptr;
    const Callable* callable = nullptr;         ///< The chosen overload.
    std::span<const Callable* const> methods{}; ///< All that the name may mean, the nearest first.
};

/// What each name in one piece of code means, and which type each expression has. Lint and the compiler both read it.
class Bindings {
public:
    /// Binds a function's signature and body.
    Bindings(Types& types, const Scope& scope, const Function& function);
    /// Binds the declaration of a member or a global variable.
    Bindings(Types& types, const Scope& scope, const Variable& variable);
    /// Binds an expression outside any function.
    Bindings(Types& types, const Scope& scope, const Expression& expression);

    const Scope& scope() const { return m_scope; }
    /// Its function is null unless a function was bound.
    Method method() const { return {m_scope.layer, m_function}; }
    const Binding& operator[](const Expression& expression) const { return m_bindings[expression.id - m_firstId]; }
    /// The type of the expression's value. A class's name has the type typename.
    const Type& typeOf(const Expression& expression) const;
    /// The type of a local or a parameter. That of an `auto` comes from its first value.
    const Type& typeOf(const Variable& local) const;
    const std::vector<UndeclaredName>& undeclaredNames() const { return m_undeclared; }
    /// How many names were found, or found to be undeclared.
    std::size_t judgedNames() const { return m_judged; }

    /// The local variable or parameter that a name stands for; null if it is none.
    const Variable* localOf(const Expression& name) const { return (*this)[name].local; }
    /// The member that `m_x` or `object.m_x` stands for.
    Member memberOf(const Expression& reference) const;
    /// The methods that `Name` or `object.Name` may stand for, the nearest first.
    std::vector<Method> methodsOf(const Expression& reference) const;
    /// The class that a name or a member is looked up in; null if it is not known.
    const Class* classOf(const Expression& reference) const;

private:
    friend class Binder;

    void makeRoomFor(std::initializer_list<const Expression*> roots);

    const Types* m_types;
    Scope m_scope;
    const Function* m_function = nullptr;
    std::uint32_t m_firstId = 0;
    std::vector<Binding> m_bindings;
    std::vector<std::pair<const Variable*, const Type*>> m_localTypes; ///< In the order of the source.
    std::vector<UndeclaredName> m_undeclared;
    std::size_t m_judged = 0;
};

} // namespace walkerscope::enforce
