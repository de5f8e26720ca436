#pragma once

#include "sim/enforce/run/Object.h"

namespace walkerscope::enforce {

class Interpreter;

/// Reads and writes members and items where the value may be anything: unknown, null, or an object of a class that the
/// binder did not expect. `source` is the expression that names the member or item. Everything here throws Fault.
class Members {
public:
    explicit Members(Interpreter& interpreter) : m_interpreter(interpreter) {}

    ScriptValue get(const ScriptValue& owner, const Field& field, const Expression& source);
    void set(const ScriptValue& owner, const Field& field, const Expression& source, const ScriptValue& value);
    /// The method as a value, or its override.
    ScriptValue methodOf(const ScriptValue& owner, const Callable& method, const Expression& source);

    /// For a member that the binder could not resolve. One that no class declares is unknown until it is written.
    ScriptValue getByName(const ScriptValue& owner, const Expression& source);
    void setByName(const ScriptValue& owner, const Expression& source, const ScriptValue& value);
    /// For an unresolved static of `owner`, or if that is null, for an unresolved name by itself.
    ScriptValue getUndeclared(const Type* owner, const Expression& source);
    void setUndeclared(const Type* owner, const Expression& source, const ScriptValue& value);

    ScriptValue getItem(const ScriptValue& container, const ScriptValue& index, const Expression& source);
    /// A vector is changed in `container` itself.
    void setItem(ScriptValue& container, const ScriptValue& index, const Expression& source, const ScriptValue& value);

private:
    void requireOwner(const ScriptValue& owner, const Expression& source);
    std::optional<ScriptValue> findByName(Object& object, std::string_view name);
    std::string staticNameOf(const Type* owner, std::string_view name) const;
    /// Calls the Get or Set that brackets stand for; none if the object has no such method.
    std::optional<ScriptValue> callIndexer(Object& object, std::string_view name, Arguments arguments);

    Interpreter& m_interpreter;
};

} // namespace walkerscope::enforce
