#pragma once

#include "sim/enforce/names/Program.h"

namespace walkerscope::enforce {

/// What the names in one function's body mean, and which types its expressions have. What cannot be known is empty.
class Body {
public:
    Body(const Program& program, Method method);

    const Method& method() const { return m_method; }
    /// The local variable or parameter that a name stands for; null if it is none.
    const Variable* localOf(const Expression& name) const;
    /// The member that `m_x` or `object.m_x` stands for.
    Member memberOf(const Expression& reference) const;
    /// The methods that `Name` or `object.Name` may stand for, the nearest first.
    std::vector<Method> methodsOf(const Expression& reference) const;
    Type typeOf(const Expression& expression) const { return typeOf(expression, 0); }
    /// The object that a name or a member is looked up in.
    Type objectOf(const Expression& reference) const { return objectOf(reference, 0); }

    /// Whether a name or a member is one of this very object's.
    static bool isOfThis(const Expression& reference);

private:
    void bind(const Statement& statement, std::vector<const Variable*>& inSight);
    void bind(const Expression& expression, const std::vector<const Variable*>& inSight);
    // `depth` stops at variables whose types are taken from each other in a long row.
    Type typeOf(const Expression& expression, int depth) const;
    Type objectOf(const Expression& reference, int depth) const;
    Type typeOfReference(const Expression& reference, int depth) const;
    Type typeOfCall(const Expression& call, int depth) const;
    Type typeOfOperation(const Expression& operation, int depth) const;
    Type elementOf(const Type& container) const;

    const Program& m_program;
    Method m_method;
    std::unordered_map<const Expression*, const Variable*> m_locals;
};

} // namespace walkerscope::enforce
