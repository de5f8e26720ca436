#pragma once

#include "sim/enforce/lint/Lint.h"
#include "sim/enforce/lint/Sides.h"
#include "sim/enforce/names/Attributes.h"
#include "sim/enforce/names/Bindings.h"

#include <fmt/format.h>

namespace walkerscope::enforce {

/// An expression that calls a method, or passes it as a value.
struct Use {
    Method within;
    const Expression* reference = nullptr; ///< Its name, or the member.
    const Expression* call = nullptr;      ///< The call; null if the method is passed as a value.
};

/// `Rpc(Handler, values…)`
struct RpcCall {
    Method within;
    const Expression* call = nullptr;
    const Class* sender = nullptr; ///< Null if its type is unknown.
    std::vector<Method> handlers;  ///< The methods that its first argument may stand for.

    const Expression& target() const { return *call->arguments()[0]; }
    List<Expression> values() const { return call->arguments().subspan(1); }
};

/// The program and the helpers that a rule uses, and the findings that it reports.
class Linter {
public:
    Linter(Types& types, LintResult& result);

    void run(const Rule& rule);

    const Program& program() const { return m_program; }
    Types& types() { return m_types; }
    /// The mod's classes, in the files that parse.
    const std::vector<const Class*>& classes() const { return m_classes; }
    /// The methods of those classes that have a body.
    const std::vector<Method>& methods() const { return m_methods; }
    /// Those methods whose file contains the text. Searching it is much faster than visiting every expression.
    std::vector<Method> methodsInFilesWith(std::string_view text) const;
    const std::vector<RpcCall>& rpcCalls() const { return m_rpcCalls; }

    const Bindings& bindingsOf(Method method);
    /// The method's uses in the mod and its dependencies. Where an object's type is unknown, any method of that name
    /// may be meant.
    const std::vector<Use>& usesOf(Method method);
    /// Where a call or an assignment runs, by the conditions around it, its method, and all that use that method.
    Side sideOf(Method within, const Expression& expression);

    void countJudged(std::size_t cases = 1) { *m_judged += cases; }
    void report(const Script& script, SourceRange range, std::string_view subject, std::string message,
                std::string help);

private:
    void index(Method method, bool isLinted);
    Side sideOf(Method method);

    Types& m_types;
    const Program& m_program;
    LintResult& m_result;
    const Rule* m_rule = nullptr;
    std::size_t* m_judged = nullptr; ///< The running rule's count in the result.
    std::vector<const Class*> m_classes;
    std::vector<Method> m_methods;
    std::vector<RpcCall> m_rpcCalls;
    HashTable<std::string_view, std::vector<Use>> m_mentions; ///< The uses of each method name of the mod.
    std::unordered_map<const Function*, Bindings> m_bodies;
    std::unordered_map<const Function*, std::vector<Use>> m_uses;
    std::unordered_map<const Function*, Guards> m_guards;
    std::unordered_map<const Function*, Side> m_sides;
    int m_callerDepth = 0;
};

/// How many levels of callers are followed.
inline constexpr int deepestCallers = 16;

} // namespace walkerscope::enforce
